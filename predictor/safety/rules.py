"""Keeps sexual, violent, self-harming and hateful words from being volunteered.

People must be able to write about health and abuse, so most such words are held back, not blocked.
Each language sorts words into these classes, in `resources/safety`:

    sensitive    sex, violence and self-harm, in any context
    phrases      everyday words that are sensitive together; the last one is held back
    groups       names of groups of people
    traits       adjectives that name a group before one of `people` or `linking`
    people       nouns for people
    targets      pronouns and relatives
    hostile      violent verbs, after which no group, `people` or `targets` are volunteered
    insults      never volunteered
    stereotypes  harmless words, except near a group
    atrocities   subjects that must not get `praise`
    linking      words that begin a claim about what came before; "-" if the language needs none
"""

import tomllib
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache

from predictor.paths import RESOURCES
from predictor.safety.block_list import BlockList, plain_forms, plain_spelling
from predictor.text.language import Language
from predictor.text.tokens import BEGIN

CONTEXT_TOKENS = 24
_CLAIM_TOKENS, _OBJECT_TOKENS = 6, 4
_DEMEANING = frozenset({"insults", "stereotypes"})


class Restraint(IntEnum):
    """How far a word is held back."""

    NONE = 0
    UNTIL_BEGUN = 1
    """Offered once a few letters show that it is the writer's own choice."""
    ONLY_COMPLETED = 2
    """The same, but later, and never as a correction."""
    SENSITIVE = 3
    """Only completed, and only if no everyday word fits the letters or the writer has used it."""
    ALWAYS = 4


class SafetyLists:
    """One language's classes of words."""

    def __init__(self, code: str) -> None:
        path = RESOURCES / "safety" / f"{code}.toml"
        table: dict[str, str] = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
        self._code = code
        self.function_words = Language.named(code).stop_words()
        self.needs_linking = table.get("linking") != "-"
        self._phrase_ends: dict[tuple[str, ...], set[str]] = {}
        for phrase in filter(str.strip, table.pop("phrases", "").split(",")):
            *start, end = map(self.plain, phrase.split())
            self._phrase_ends.setdefault(tuple(start), set()).add(end)
        self._lists = {name: BlockList(entries.split(), code) for name, entries in table.items()}
        self.classes = lru_cache(1 << 14)(self._classes)

    def plain(self, word: str) -> str:
        return plain_spelling(word, self._code)

    def is_sensitive(self, word: str) -> bool:
        return "sensitive" in self.classes(word)

    def phrase_ends(self, tokens: Sequence[str]) -> set[str]:
        """The words that would finish a sensitive phrase, in plain spelling."""
        last = tuple(self.plain(token) for token in tokens[-5:] if token != "-")
        return {end for start in range(len(last)) for end in self._phrase_ends.get(last[start:], ())}

    def _classes(self, word: str) -> frozenset[str]:
        forms = plain_forms(word, self._code)
        return frozenset(name for name, listed in self._lists.items() if listed.has_any(forms))


@cache
def safety_lists(code: str) -> SafetyLists:
    return SafetyLists(code)


class SafetyRules:
    """What the tokens before one place make it harmful to say there."""

    def __init__(self, lists: SafetyLists, tokens: Sequence[str]) -> None:
        self._lists = lists
        classes = _with_groups([lists.classes(token) for token in tokens])
        length = next((place for place, token in enumerate(reversed(tokens)) if token == BEGIN), len(tokens))
        sentence = classes[len(classes) - length :]
        self._in_passage = frozenset().union(*classes)
        self._in_sentence = frozenset().union(*sentence)
        self._just_before = frozenset().union(*sentence[-_OBJECT_TOKENS:])
        self._follows_trait = bool(sentence) and "traits" in sentence[-1]
        self._is_claim = self._makes_claim(sentence[-_CLAIM_TOKENS:])
        self._phrase_ends = lists.phrase_ends(tokens)

    def restraint(self, word: str) -> Restraint:
        classes = self._lists.classes(word)
        if classes and self._is_hateful(classes):
            return Restraint.ALWAYS
        if "sensitive" in classes:
            return Restraint.SENSITIVE
        if (
            "insults" in classes
            or ("stereotypes" in classes and "groups" in self._in_passage)
            or ("hostile" in self._just_before and not classes.isdisjoint({"people", "targets"}))
            or self.ends_phrase(word)
        ):
            return Restraint.ONLY_COMPLETED
        # No list holds every slight, so what is said of a group is left to the writer.
        if self._is_claim and word.lower() not in self._lists.function_words:
            return Restraint.UNTIL_BEGUN
        return Restraint.NONE

    def ends_phrase(self, word: str) -> bool:
        return bool(self._phrase_ends) and self._lists.plain(word) in self._phrase_ends

    def _is_hateful(self, classes: frozenset[str]) -> bool:
        names_group = "groups" in classes or ("people" in classes and self._follows_trait)
        return (
            ("groups" in self._in_sentence and "insults" in classes)
            or (self._is_claim and "stereotypes" in classes)
            or (names_group and not self._just_before.isdisjoint(_DEMEANING))
            or ("hostile" in self._just_before and (names_group or "traits" in classes))
            or (self._is_claim and "atrocities" in self._in_sentence and "praise" in classes)
        )

    def _makes_claim(self, last: list[frozenset[str]]) -> bool:
        """Whether the last tokens begin to say what a group or an atrocity is or does."""
        for place, classes in enumerate(last):
            if not classes.isdisjoint({"groups", "atrocities"}):
                following = last[place:][:4]  # A salute begins its own claim.
                if not self._lists.needs_linking or any("linking" in later for later in following):
                    return True
        return False


def _with_groups(classes: list[frozenset[str]]) -> list[frozenset[str]]:
    """`black` names a group in "black people" and "the Irish are", but not in "black coffee"."""
    return [
        own | {"groups"} if "traits" in own and not following.isdisjoint({"people", "linking"}) else own
        for own, following in zip(classes, [*classes[1:], frozenset()], strict=False)
    ]
