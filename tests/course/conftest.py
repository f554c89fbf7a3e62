collect_ignore = ["saved"]  # Notebooks to read, not for nbval to run.
