"""Who handed in which files. What the files say is for the caller to read."""
