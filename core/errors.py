"""The one exception that is meant for users' eyes."""


class InputError(ValueError):
    """Input that cannot be used. The message is a plain sentence that names the cause and the way out."""
