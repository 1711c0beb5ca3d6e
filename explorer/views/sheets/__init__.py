"""Views that open from the bar, and are no part of the scene."""
