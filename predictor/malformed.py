"""What the readers of structured files share."""

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
"""What comes of taking apart data that is not of the expected shape."""


def require(condition: object) -> None:
    if not condition:
        raise ValueError
