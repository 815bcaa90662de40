"""What the ghost text may replace. Tab is pressed from habit, so it must never spoil what is right."""

from predictor.knowledge import Knowledge
from predictor.personal.decisions import State, state_of
from predictor.personal.recall import Recall
from predictor.text.words import straighten, word_before

_REACH = 200


def may_replace(text: str, suggestion: str, knowledge: Knowledge, recall: Recall) -> bool:
    """Finishing a word is always safe, but only a misspelling may be changed."""
    typed = straighten(word_before(text, knowledge.language))
    if recall.snippets.get(typed.lower()) == suggestion:
        return True
    if knowledge.tokeniser.ends_in_literal(text):
        return False
    first = straighten(suggestion).partition(" ")[0]
    if first.startswith(typed):
        return True
    starts_sentence = _starts_sentence(text[: len(text) - len(typed)][-_REACH:], knowledge)
    if first.lower().startswith(typed.lower()):
        # `bill` is a word beside `Bill`, but `london` and `i` only lack their capitals.
        is_recased = first.lower() == typed.lower() and len(typed) > 1
        return starts_sentence or not (is_recased and knowledge.vocabulary.frequency(typed))
    if knowledge.is_known(typed):
        return False
    decision = recall.decision(typed.lower())
    if typed.islower():
        return decision is None or state_of(typed, decision, knowledge) == State.WAITING
    # A capital shows a name, unless it starts a sentence and the letters are a plain slip for a plain word.
    is_plain = knowledge.vocabulary.usual_case(first) == first.lower() or first.startswith("I'")
    return starts_sentence and is_plain and state_of(typed, decision, knowledge) == State.WAITING


def _starts_sentence(before: str, knowledge: Knowledge) -> bool:
    chunks = before.rpartition("\n")[2].split()
    return not chunks or knowledge.tokeniser.ends_sentence(chunks[-1])
