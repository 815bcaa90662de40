import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.editing.accepting import accept
from predictor.editing.edits import Caret, Edit
from predictor.editing.ghost import ghost_text, next_word
from predictor.editing.slots import keep_slots
from predictor.editing.spacing import type_character
from predictor.text.language import Language

ENGLISH = Language.named("en")
FRENCH = Language("fr", "French", elisions=frozenset({"l'"}), spaced_marks="!?:;")


def play(start, chip, keys="", language=ENGLISH, run=0):
    caret = Caret(*start.split("|"), run=run)
    caret = accept(caret, chip, language).apply(caret)
    for key in keys:
        if edit := type_character(caret, key, language):
            caret = edit.apply(caret)
        else:
            since = None if caret.since_space is None or key.isspace() else caret.since_space + 1
            caret = Caret(caret.before + key, caret.after, caret.run + 1, since)
    return f"{caret.before}|{caret.after}"


@pytest.mark.parametrize(
    ("start", "chip", "keys", "result"),
    [
        ("see you tom|", "tomorrow", "", "see you tomorrow |"),
        ("bak|er's", "baker's", "", "baker's |"),
        ("win|dw", "window", "", "window |"),
        ("a |door", "red", "", "a red |door"),
        ("one app| here", "apple", "", "one apple |here"),
        ("one app| here", "apple", ",", "one apple, |here"),
        ("one app|, here", "apple", "", "one apple|, here"),
        ("Yes,|", "please", "", "Yes, please |"),
        ("dont|", "don't", "", "don't |"),
        ("let|", "let me know", "", "let me know |"),
        ("sig|", "Yours,\nAda\n", "", "Yours,\nAda\n|"),
        *[("so|", "soup", mark, f"soup{mark}|") for mark in ".,!?:;)-/”’"],
        ('"so|', "soup", '"', '"soup"|'),
        ("'so|", "soup", "'", "'soup'|"),
        ('he:"so|', "soup", '"', 'he:"soup"|'),
        ("sa|", "said", '"so', 'said "so|'),
        ("sa|", "said", "'so ", "said 'so |"),
        ("Ad|", "Ada", "'s ", "Ada's |"),
        ("so|", "soup", " ", "soup |"),
        ("so|", "soup", " !", "soup !|"),
        ("so|", "soup", "\n", "soup\n|"),
        ("li|", "list", ".txt", "list.txt|"),
    ],
)
def test_taking_a_word_and_typing_on(start, chip, keys, result):
    assert play(start, chip, keys) == result


@pytest.mark.parametrize(
    ("start", "chip", "keys", "result"),
    [
        ("y|", "you.", "", "you. |"),
        ("y|", "you.", ".", "you.|"),
        ("y|", "you.", "...", "you...|"),
        ("y|", "you!", "!!", "you!!|"),
        ("y|", "you.", "?", "you?|"),
        ("y|", "you?", "?!", "you?!|"),
        ("y|", "you,", "…", "you…|"),
        ("y|", "you.", "\n", "you.\n|"),
        ("y|", "you.", " .", "you. .|"),
        ('"y|', "you.", '"', '"you."|'),
        ("e|", "etc.", ".", "etc.|"),
        ("e|", "etc.", ",", "etc.,|"),
        ("w|", "well...", ".", "well....|"),
        ("T|", "Thanks, I", ",", "Thanks, I,|"),
        ("y|.", "you.", "", "you|."),
        ("y|?", "you.", "", "you|?"),
        ("e|, too", "etc.", "", "etc.|, too"),
        ("e|.", "etc.", "", "etc|."),
        ("y| for coming", "you.", "", "you |for coming"),
        ("y| for coming", "you,", "", "you, |for coming"),
        ("y| We left", "you.", "?", "you? |We left"),
        ("y|\nwe left", "you.", "", "you. |\nwe left"),
        ("(y|)", "you.", "!", "(you!|)"),
        ("to gether|", "together.", "", "together. |"),
    ],
)
def test_a_suggestion_s_mark_gives_way_to_the_writer_s(start, chip, keys, result):
    assert play(start, chip, keys) == result


@pytest.mark.parametrize(
    ("start", "chip", "keys", "result"),
    [
        ("v|", "vous ?", "?", "vous ?|"),
        ("v|", "vous ?", " ?", "vous ?|"),
        ("v|", "vous\u00a0?", "!", "vous\u00a0!|"),
        ("v|", "vous ?", ".", "vous.|"),
        ("v|", "vous.", "?", "vous ?|"),
        ("v|", "vous.", " Je", "vous. Je|"),
        ("v| ?", "vous ?", "", "vous |?"),
    ],
)
def test_french_marks_keep_their_space(start, chip, keys, result):
    assert play(start, chip, keys, FRENCH) == result


def test_a_word_keeps_its_slot_as_it_gains_or_loses_a_mark():
    assert keep_slots(["yes", "you", "your."], ["your", "you.", "young"], 3) == ["young", "you.", "your"]
    assert keep_slots(["you.", "you"], ["you", "you."], 2) == ["you.", "you"]


def test_a_mark_is_taken_with_its_word():
    assert next_word("Thanks, I") == ("Thanks,", "I")
    assert next_word("vous ? Je") == ("vous ?", "Je")
    assert next_word("fine :) see") == ("fine", ":) see")


def test_a_word_typed_in_front_of_another_leaves_it():
    assert play("a re|door", "red", run=2) == "a red |door"


def test_french_spacing_and_elision():
    assert play("so|", "soupe", "!", FRENCH) == "soupe !|"
    assert play("so|", "soupe", ",", FRENCH) == "soupe,|"
    assert play("l|", "l’", language=FRENCH) == "l’|"
    assert play("de l’|", "eau", language=FRENCH) == "de l’eau |"
    assert play("l'ea|", "eau", language=FRENCH) == "l'eau |"


@pytest.mark.parametrize("mark", "”»")
def test_finnish_opens_and_closes_with_the_same_mark(mark):
    finnish = Language.named("fi")
    assert play("sa|", "sanoi", mark, finnish) == f"sanoi {mark}|"
    assert play(f"sanoi {mark}|", "hei", mark, finnish) == f"sanoi {mark}hei{mark}|"


def test_without_smart_spacing_only_the_word_is_written():
    assert accept(Caret("so"), "soup", ENGLISH, smart_spacing=False) == Edit("soup", 2)


@pytest.mark.parametrize(
    ("before", "best", "ghost"),
    [("gar", "garden", "den"), ("a ", "cat", "cat"), ("dont", "don't", " → don't"), ("a\n \t", "The", "")],
)
def test_ghost_text(before, best, ghost):
    assert ghost_text(Caret(before), best, ENGLISH) == ghost


@given(st.text("ab '.\n🐢"), st.text("ab '.\n🐢"), st.integers(0, 5))
def test_accepting_removes_nothing_but_the_word_and_one_space(before, after, run):
    edit = accept(Caret(before, after, run), "word", ENGLISH)
    removed = before[len(before) - edit.remove_before :] + after[: edit.remove_after]
    assert set(removed.removesuffix(" ")) <= set("ab'")


@given(*[st.lists(st.sampled_from("abcdefgh"), unique=True, max_size=5)] * 2)
def test_every_word_is_shown_and_keeps_its_slot(shown, ranked):
    slots = keep_slots(shown, ranked, 5)
    assert sorted(filter(None, slots)) == sorted(ranked)
    assert all(slots.index(word) == shown.index(word) for word in ranked if word in shown)
