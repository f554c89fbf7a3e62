"""`lm-course report` and `cl.progress()`: what saved work shows, for a student or a class."""
