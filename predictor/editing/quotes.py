"""Tells a closing quotation mark from an opening one."""

import regex

from predictor.text.language import Language, language_table

# Several marks open a quotation in one language and close it in another.
_OPENED_BY = {'"': '"', "'": "'", "“": "„", "‘": "‚", "»": "«", "«": "»", "›": "‹", "‹": "›"}
_ALWAYS_CLOSING = frozenset("”’")
_REACH = 2000


def closes_quotation(mark: str, before: str, language: Language) -> bool:
    """Whether `mark`, written after `before`, ends a quotation that is open in the paragraph.

    >>> english = Language.named("en")
    >>> closes_quotation('"', 'She said "soup', english), closes_quotation('"', "She said", english)
    (True, False)
    """
    is_symmetric = mark in language_table(language.code).get("symmetric_quotes", "")
    opener = mark if is_symmetric else _OPENED_BY.get(mark)
    if not opener:
        return mark in _ALWAYS_CLOSING
    paragraph = before[-_REACH:].rpartition("\n")[2]
    if opener != mark:
        return paragraph.count(opener) > paragraph.count(mark)
    # Marks inside a word are apostrophes; of the others, the last one decides.
    last = regex.search(rf"(?r)(?P<opening>(?<![^\s(\[—–:\"']){mark}(?=\S))|{mark}(?!\w)", paragraph)
    return last is not None and last["opening"] is not None
