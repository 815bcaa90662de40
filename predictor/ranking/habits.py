"""Notices which spelling a text uses (colour or color), and whether it addresses its reader formally."""

from collections.abc import Callable
from itertools import chain, pairwise

from predictor.loaded_model import LoadedModel
from predictor.spelling.variants import SpellingChoice
from predictor.text.language import listed
from predictor.text.tokens import BEGIN, OPENERS


class Habits:
    """Which of two spellings the text uses, and whether it addresses its reader formally."""

    def __init__(self, model: LoadedModel, has_used: Callable[[str], bool], choice: SpellingChoice) -> None:
        """`has_used` tells whether a word is in the document or among the writer's."""
        self._variants = model.variants
        self._respelt = frozenset[str]().union(*(each.respellings for each in model.variants.spellings))
        self._has_used = has_used
        self._choice = choice
        self._all_polite_forms = frozenset(listed(model.language.code, "polite_forms"))
        self._signs: list[set[str]] = [set() for _ in self._variants.spellings]
        self.polite_forms = frozenset[str]()

    def observe(self, behind: list[str], ahead: list[str]) -> None:
        """Takes the tokens on each side of the caret."""
        self._signs = [
            set(each.signs.intersection(chain(behind, ahead))) for each in self._variants.spellings
        ]
        forms = self._all_polite_forms
        # At the start of a sentence a polite form proves nothing, since it has a capital anyway.
        is_polite = not forms.isdisjoint(behind) and any(
            token in forms and before != BEGIN and before not in OPENERS for before, token in pairwise(behind)
        )
        self.polite_forms = forms if is_polite else frozenset()

    def respell(self, word: str) -> str:
        """The text outweighs the words that the writer has used elsewhere, and those outweigh the default."""
        if word not in self._respelt:
            return word
        default = (self._choice.name, self._variants.usual)
        votes = [
            (len(signs), spelling.name in default)
            for spelling, signs in zip(self._variants.spellings, self._signs, strict=True)
        ]
        if votes[0] == votes[1] or any(word in signs for signs in self._signs):
            return word
        best = max(votes)
        other = self._variants.spellings[votes.index(best)].respellings.get(word, word)
        return word if not best[0] and self._has_used(word) else other
