"""The two failures that are somebody else's doing. Any other exception is a bug of ours."""


class UsageError(ValueError):
    """A wrong call. The message is one line that says what is wrong and how to mend it."""


class UnreadableError(Exception):
    """A document cannot be read whole. The message is a sentence for the finding."""
