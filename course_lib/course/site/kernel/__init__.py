"""What runs inside the browser's Python, as it starts."""
