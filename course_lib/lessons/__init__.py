"""Finding the folders that hold lessons, and reading their sources."""
