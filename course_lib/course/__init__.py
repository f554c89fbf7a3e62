"""Building the editions, the student's folder, slides, reports and the command line."""
