"""The web server: the page's frame, and the answers to its requests."""
