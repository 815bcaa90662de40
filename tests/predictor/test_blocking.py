import pytest

from predictor import ForewordError, Predictor
from predictor.safety.block_list import BlockList, check_entries


@pytest.mark.parametrize(
    ("language", "entry", "word", "is_blocked"),
    [
        ("en", "darn", "Dàrn’s", True),
        ("fr", "crétin*", "CRETINS", True),
        ("fr", "crétin", "cre\u0301tin", True),
        ("de", "blöd", "bloed", True),
        ("de", "schön", "schon", False),
        ("fi", "sää", "saa", False),
        ("ru", "ёж", "еж", True),
        ("ru", "мой", "мои", False),
        ("es", "año", "ano", False),
        ("es", "año", "an\u0303o", True),
        ("en", "a?*", "ab", False),
        ("en", "*a" * 19 + "*b", "a" * 40, False),
    ],
)
def test_accents_are_ignored_where_writers_leave_them_off(language, entry, word, is_blocked):
    assert BlockList([entry], language).blocks(word) == is_blocked


def test_a_blocked_word_is_not_offered_from_the_document_without_its_accent():
    assert "enfoire" not in Predictor("fr").suggest("un enfoire, un enfoire, un enfoi")


@pytest.mark.parametrize("entries", [["*"], ["a" * 500], [f"{n}*" for n in range(3000)]], ids=range(3))
def test_a_list_that_would_stop_or_slow_every_suggestion_is_refused(entries):
    with pytest.raises(ForewordError, match="block list"):
        check_entries(entries)
