"""Homework with fresh data for each student: setting it, answering it and marking it."""
