"""What a deck needs while it is shown: the presenter, and an extension for its kernel."""
