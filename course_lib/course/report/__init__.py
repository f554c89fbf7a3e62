"""`lm-course report`: saved verdicts are grouped by student, then summarised or set as a page."""
