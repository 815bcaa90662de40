"""What the editor refuses to hold, because Qt's text layout would make typing crawl."""

from collections.abc import Sequence

from predictor.errors import ForewordError
from predictor.translation import tr

LARGEST_FILE = 50_000_000
MOST_LINES = 1_000_000
LONGEST_PARAGRAPH = 100_000
"""For a paste or a replacement."""
LONGEST_OPENED_PARAGRAPH = 2 * LONGEST_PARAGRAPH
"""Leaves room for typing, which is never refused."""


class FileError(ForewordError):
    """Text cannot be opened, inserted or saved. The message is the reason alone."""


class NotTextError(FileError):
    """No encoding was detected, though the writer may still name one."""


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise FileError(tr("It is larger than the limit of {limit} MB.", limit=LARGEST_FILE // 1_000_000))


def check_line_count(count: int) -> None:
    if count > MOST_LINES:
        raise FileError(tr("It has more than the limit of {limit:,} lines.", limit=MOST_LINES))


def check_paragraphs(lines: Sequence[str], limit: int = LONGEST_PARAGRAPH) -> None:
    longest = max(map(len, lines), default=0)
    if longest > limit:
        raise FileError(
            tr(
                "It has a paragraph of {length:,} characters, and the limit is {limit:,}.",
                length=longest,
                limit=limit,
            )
        )
