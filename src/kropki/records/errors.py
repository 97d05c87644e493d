"""What can be wrong with a file."""


class RecordError(ValueError):
    """A record cannot be read or written. The message names the cause and the place."""


class RecordWarning(UserWarning):
    """A record was read, but its score may not be what its players saw."""
