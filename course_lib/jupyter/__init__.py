"""What ties the course to Jupyter: cards, the record of work, saving and the theme."""
