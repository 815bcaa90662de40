"""Chooses the words and phrases that are expected to save the most keystrokes.

A right word that misses its chip is nearly always offered one letter later, so its chip is worth
about one keystroke whatever its length. Each further word of a phrase saves the key that would have
taken it.
"""

from collections.abc import Callable

from predictor.scorers.interface import Phrase

LONGEST_PHRASE = 10
# A phrase stands in for its first word, as the ghost text does, once it is this likely to follow.
_LEADS = 0.6
# A phrase takes longer to read than a word, and so must earn more than its slot.
_PHRASE_DISCOUNT = 0.9
_LEAST_SHARE = 0.12
# Phrases may not crowd out a word as likely as this, if it would be in the better half of the chips.
_WORTH_VARIETY = 0.005

Continuations = Callable[[Phrase, float], list[tuple[str, float]]]
"""The likeliest words after a phrase, with their probabilities. Any below the number given is of no use."""


def choose_chips(
    words: list[tuple[str, float]],
    n: int,
    continuations: Continuations,
    extended: int,
    written: tuple[str, float] | None = None,
) -> list[Phrase]:
    """`words` are the best single words and their probabilities, best first. Only the first
    `extended` of them may start a phrase.

    `written` is a word that has been typed in full. It needs no chip, but may start a phrase,
    unless there is only one chip with which to finish a longer word.
    """
    if not (n > 1 and words and written and written[1] > words[0][1]):
        return list(_chosen(words, n, continuations, extended))
    # It is chosen first, for a slot that is not shown.
    chips = _chosen([written, *words], n + 1, continuations, extended + 1)
    del chips[written[:1]]
    first = next(iter(chips))
    best = max(
        (phrase for phrase in chips if phrase == first or phrase[0] == written[0]), key=chips.__getitem__
    )
    return [best, *(phrase for phrase in chips if phrase != best)]


def _chosen(
    words: list[tuple[str, float]], n: int, continuations: Continuations, extended: int
) -> dict[Phrase, float]:
    """In order, with their probabilities."""
    chances: dict[Phrase, float] = {(word,): chance for word, chance in words[:n]}
    # What a chip must be worth to push out the last word.
    price = words[n - 1][1] if len(words) >= n else 0
    growing = list(chances)[:extended]
    for phrase in growing:
        # A longer phrase must be worth a slot of its own, or be worth more than this one in its slot.
        instead = max(price, chances[phrase] * _saving(phrase)) / (_saving(phrase) + _PHRASE_DISCOUNT)
        least = max(min(price / _PHRASE_DISCOUNT, instead), _LEAST_SHARE * chances[phrase[:1]])
        if len(phrase) < LONGEST_PHRASE and chances[phrase] > least:
            for word, chance in continuations(phrase, least / chances[phrase]):
                if chances[phrase] * chance >= least and word not in phrase[-2:]:
                    chances[*phrase, word] = chances[phrase] * chance
                    growing.append((*phrase, word))
    if len(chances) == len(words[:n]):
        return chances
    # The best word can always be taken alone.
    chosen: list[Phrase] = [(words[0][0],)]
    worth = {phrase: chance * _saving(phrase) for phrase, chance in chances.items()}
    wanted = {word for word, chance in words[: (n + 1) // 2] if chance >= _WORTH_VARIETY}
    while True:
        del worth[chosen[-1]]
        if len(chosen) == n or not worth:
            return {phrase: chances[phrase] for phrase in _in_order(chosen, chances)}
        for phrase in worth:
            if phrase[0] == chosen[-1][0]:
                worth[phrase] = _gain(phrase, chosen, chances)
        owed = wanted - {phrase[0] for phrase in chosen}
        eligible = worth if len(owed) < n - len(chosen) else [phrase for phrase in worth if phrase[0] in owed]
        chosen.append(max(eligible, key=worth.__getitem__))


def _saving(phrase: Phrase) -> float:
    return 1 + _PHRASE_DISCOUNT * (len(phrase) - 1)


def _gain(phrase: Phrase, chosen: list[Phrase], chances: dict[Phrase, float]) -> float:
    """The keys that one more chip is expected to save, given that the longest right chip is taken."""
    shorter = max((_saving(other) for other in chosen if _starts(phrase, other)), default=0)
    longer = [other for other in chosen if _starts(other, phrase)]
    served = sum(chances[other] for other in longer if not any(_starts(other, start) for start in longer))
    return (chances[phrase] - served) * (_saving(phrase) - shorter)


def _starts(phrase: Phrase, start: Phrase) -> bool:
    return len(start) < len(phrase) and phrase[: len(start)] == start


def _in_order(chosen: list[Phrase], chances: dict[Phrase, float]) -> list[Phrase]:
    """One chip for each first word, best first, and then the others."""
    leaders, others = [], []
    for first in (phrase for phrase in chances if len(phrase) == 1):
        if family := [phrase for phrase in chances if phrase[0] == first[0] and phrase in chosen]:
            sure = (phrase for phrase in family if chances[phrase] >= _LEADS * chances[first])
            leaders.append(max(sure, key=len, default=family[0]))
            others += [phrase for phrase in family if phrase != leaders[-1]]
    return leaders + others
