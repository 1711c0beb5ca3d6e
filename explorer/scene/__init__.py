"""The scene, the edits that change it, the protocol that carries both, and the saved formats."""
