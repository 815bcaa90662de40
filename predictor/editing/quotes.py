"""Tells a closing quotation mark from an opening one."""

import regex

# Several marks open a quotation in one language and close it in another.
_OPENED_BY = {'"': '"', "'": "'", "“": "„", "‘": "‚", "»": "«", "«": "»", "›": "‹", "‹": "›"}
_ALWAYS_CLOSING = frozenset("”’")
_REACH = 2000


def closes_quotation(mark: str, before: str) -> bool:
    """Whether `mark`, written after `before`, ends a quotation that is open in the paragraph.

    >>> closes_quotation('"', 'She said "soup'), closes_quotation('"', "She said")
    (True, False)
    """
    if mark not in _OPENED_BY:
        return mark in _ALWAYS_CLOSING
    paragraph = before[-_REACH:].rpartition("\n")[2]
    opener = _OPENED_BY[mark]
    if opener != mark:
        return paragraph.count(opener) > paragraph.count(mark)
    # Marks inside a word are apostrophes; of the others, the last one decides.
    last = regex.search(rf"(?r)(?P<opening>(?<![^\s(\[—–\"']){mark}(?=\S))|{mark}(?!\w)", paragraph)
    return last is not None and last["opening"] is not None
