"""What the ghost text may replace. Tab is pressed from habit, so it must never spoil what is right."""

from predictor.editing.marks import without_mark
from predictor.loaded_model import LoadedModel
from predictor.personal.decisions import WordStatus, status_of
from predictor.personal.reader import PersonalReader
from predictor.text.words import as_modelled, fold, straighten, word_before

_REACH = 200


def may_replace(text: str, suggestion: str, model: LoadedModel, personal: PersonalReader) -> bool:
    """Finishing a word is always safe, but only a misspelling may be changed."""
    written = word_before(text, model.language)
    typed = as_modelled(written)
    if suggestion and personal.snippets.get(typed.lower(), "").casefold() == suggestion.casefold():
        return True
    if model.tokeniser.ends_in_literal(text):
        return False
    first = without_mark(straighten(suggestion).partition(" ")[0])
    if first.startswith(typed):
        return True
    starts_sentence = _starts_sentence(text[: len(text) - len(written)][-_REACH:], model)
    if first.lower().startswith(typed.lower()):
        # `bill` is a word beside `Bill`, but `london` and `i` only lack their capitals.
        is_recased = first.lower() == typed.lower() and len(typed) > 1
        return starts_sentence or not (is_recased and model.vocabulary.frequency(typed))
    if (typed.islower() or starts_sentence) and _only_lacks_accents(typed, first):
        return True
    if model.is_known(typed):
        return False
    decision = personal.decision(typed.lower())
    if typed.islower():
        return decision is None or status_of(typed, decision, model) == WordStatus.WAITING
    # A capital shows a name, unless it starts a sentence and the letters are a plain slip for a plain word.
    is_plain = model.vocabulary.usual_case(first) in (first.lower(), None) or first.startswith("I'")
    return starts_sentence and is_plain and status_of(typed, decision, model) == WordStatus.WAITING


def _starts_sentence(before: str, model: LoadedModel) -> bool:
    chunks = before.rstrip("¿¡").rpartition("\n")[2].split()
    return not chunks or model.tokeniser.ends_sentence(chunks[-1])


def _only_lacks_accents(typed: str, word: str) -> bool:
    """`don` is a word, but also begins `dónde`. A whole word, such as `esta`, keeps its spelling."""
    start = word[: len(typed)]
    return len(word) > len(typed) and start.isalpha() and fold(start) == typed.lower()
