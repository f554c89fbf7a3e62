"""Data sets, simulated populations and the reader for a user's own table."""
