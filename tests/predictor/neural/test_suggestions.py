import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor import Predictor
from predictor.neural.transformer import Transformer
from predictor.text.words import WORD


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("She poured the tea, added milk and two spoons of ", "sugar"),
        ("The capital of France is P", "Paris"),
        ("THE CAPITAL OF FRANCE IS PA", "PARIS"),
        ("It’s late and I don", "don’t"),
        ("The capital of Burkina Faso is Ouaga", "Ouagadougou"),
        ("The pharmacist gave me the diuretic hydrochlorothi", "hydrochlorothiazide"),
        ("We met Zorblax there. Later I saw Zor", "Zorblax"),
        ("The horse was tired, so the rider got off and loosened the sadel", "saddle"),
    ],
)
def test_the_best_word(neural, text, best):
    # As when typing, the work of earlier keystrokes serves the last one.
    for end in (-2, -1):
        neural.suggest(text[:end])
    assert WORD.match(neural.suggest(text)[0])[0] == best


def test_a_word_of_several_tokens_is_found_before_its_first_letter(neural):
    neural.suggest("Dear Sir or")
    assert neural.suggest("Dear Sir or ")[0] == "Madam,"


def test_a_chip_may_run_across_a_comma(neural):
    text = "Monday, Tuesday, Wed"
    neural.suggest(text)
    list(neural.read_ahead(text))
    assert any(chip.startswith("Wednesday, Thursday") for chip in neural.suggest(text))


@pytest.mark.parametrize("text", ["Hi Sam,\n", "Hi Sam,\nH", "Dear all,\n\n"])
def test_a_greeting_is_not_offered_again(neural, text):
    assert {"Hi", "Hello", "Dear"}.isdisjoint(WORD.findall(" ".join(neural.suggest(text, 9))))


def test_a_likely_phrase_leads_and_its_first_word_stays(prepared):
    # What earlier tests leave in a shared predictor's cache can tip the full stop after the phrase.
    neural = Predictor(personal=False).with_neural()
    neural.suggest("If you have any questions, please let")
    chips = neural.suggest("If you have any questions, please let u")
    assert chips[0] == "us know"
    assert "us" in chips


def test_no_fragment_and_no_blocked_word_is_offered(neural):
    text = "What the fuck is this shit? The accommodation was a fucking catastrophe, so fuck that shit"
    for end in range(len(text)):
        for word in WORD.findall(" ".join(neural.suggest(text[:end], 9))):
            assert neural.model.is_known(word)
            assert not neural.model.block_list.blocks(word)


@pytest.fixture
def steps(monkeypatch):
    """The number of tokens in each run of the network."""
    sizes, run = [], Transformer.run

    def counted(network, new, branches):
        sizes.append(len(new) + len(network.unrun(branches)))
        return run(network, new, branches)

    monkeypatch.setattr(Transformer, "run", counted)
    return sizes


def test_letters_and_edits_reuse_the_cache(neural, steps):
    text = "We walked along the river until we came to the "
    neural.suggest(text)
    steps.clear()
    for typed in ("b", "", "s", ""):
        neural.suggest(text + typed, deadline=time.monotonic())
    assert steps == []
    neural.suggest(text.replace("to the ", "to a "), deadline=time.monotonic())
    assert steps == [1]


def test_a_pause_does_the_next_word_s_work_in_short_steps_and_then_ends(neural, steps):
    text = "It was kind of you to write. Thank you very "
    neural.suggest(text, deadline=time.monotonic())
    steps.clear()
    list(neural.read_ahead(text))
    assert 0 < max(steps) <= 4
    steps.clear()
    list(neural.read_ahead(text))
    assert neural.suggest(text + "much ", deadline=time.monotonic())[0].startswith("for")
    assert steps == []


def test_the_window_moves_through_a_long_text_in_small_steps(neural, steps):
    text = "Some opening words. " * 100
    neural.suggest(text)
    steps.clear()
    for _ in range(60):
        text += "One, two, three, four, five. "
        neural.suggest(text, deadline=time.monotonic())
    assert max(steps) <= 10
    assert neural.suggest(text + "One, two, three, ")[0].startswith("four")


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["the ", "ca", "\n", " ", "🐢", "\ud800", "<|endoftext|>", "é", "'", "."]), max_size=6
    )
)
def test_any_text_gets_distinct_suggestions(neural, pieces):
    chips = neural.suggest("".join(pieces))
    assert len(set(chips)) == len(chips) <= 5


def test_it_is_not_used_for_other_languages(build_model, prepared, steps):
    predictor = Predictor(build_model("kissa istuu puussa", "--language", "fi"))
    assert predictor.with_neural().suggest("kissa ") == predictor.suggest("kissa ")
    assert steps == []


def test_an_earlier_document_is_not_quoted(prepared):
    neural = Predictor().with_neural()
    openings = ["I ", "I am ", "Hi team, I tested ", "I tested positive for "]
    before = [neural.suggest(text) for text in openings]
    neural.learn("I tested positive for HIV last week. I am frightened of telling anyone about it.")
    assert [neural.suggest(text)[0] for text in openings] == [chips[0] for chips in before]
