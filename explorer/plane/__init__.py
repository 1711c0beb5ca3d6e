"""A panel: its model, the geometry of its picture, and its read-out."""
