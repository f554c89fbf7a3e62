"""The web edition: a folder of static files in which the course runs with no install."""
