"""A lesson as slides: the deck notebook, and the JupyterLab extension that shows it."""
