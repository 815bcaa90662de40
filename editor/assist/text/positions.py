"""Positions in a text count UTF-16 units, as Qt's do, so an emoji takes two."""


def units(text: str) -> int:
    """The length of a text in UTF-16 units."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def last_units(text: str, count: int) -> str:
    """The end of a text that is so many units long. `count` must not be 0."""
    return (
        text[-count:].encode("utf-16-le", "surrogatepass")[-2 * count :].decode("utf-16-le", "surrogatepass")
    )
