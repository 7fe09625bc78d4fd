"""The errors whose messages are written for users: each names the place, the cause and the remedy."""


class GosclError(Exception):
    """A failure that is shown as its message alone, with no traceback."""


class InputError(GosclError, ValueError):
    """A file, schema, condition or option cannot be understood."""


class LimitError(GosclError):
    """The work would pass a stated limit of size or memory."""
