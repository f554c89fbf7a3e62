"""Short explanations of the errors that beginners make, shown in place of a traceback."""
