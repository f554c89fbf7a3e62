"""The one engine behind every live figure. It knows no statistics and no lessons."""
