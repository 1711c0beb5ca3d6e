"""A live class. The teacher's browser owns it, and the server only passes messages on."""
