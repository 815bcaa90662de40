"""Chooses the words and phrases that are expected to save the most keystrokes.

A right word that misses its chip is nearly always offered one letter later, so its chip is worth
one keystroke whatever its length. Each further word of a phrase saves the key that would have taken it.
"""

from collections.abc import Callable
from typing import NamedTuple

LONGEST_PHRASE = 10
# A phrase stands in for its first word, as the ghost text does, once it is this likely to follow.
_LEADS = 0.6
# A phrase takes longer to read than a word, and so must earn more than its slot.
_PHRASE_DISCOUNT = 0.9
_SURE, _LEAST_SHARE = 0.9, 0.12

Phrase = tuple[str, ...]
Continuation = Callable[[Phrase], tuple[str, float] | None]
"""The likeliest word after a phrase, with its probability."""


class _Option(NamedTuple):
    words: Phrase
    chance: float


def choose_chips(
    words: list[tuple[str, float]], n: int, continuation: Continuation, extended: int
) -> list[str]:
    """`words` are the best single words and their probabilities, best first. Only the first
    `extended` of them may start a phrase."""
    # What a chip must be worth to push out the last word.
    price = words[n - 1][1] if len(words) >= n else 0
    chains = [
        _chain(word, chance, continuation, price) if rank < extended else [_Option((word,), chance)]
        for rank, (word, chance) in enumerate(words[:n])
    ]
    if all(len(chain) == 1 for chain in chains):
        return [word for word, _ in words[:n]]
    chosen: list[list[_Option]] = [[] for _ in chains]
    for _ in range(n):
        gains = [
            (_worth(sorted([*taken, option])) - _worth(taken), -rank, option)
            for rank, (chain, taken) in enumerate(zip(chains, chosen, strict=True))
            # The best word can always be taken alone.
            for option in (chain if taken or rank else chain[:1])
            if option not in taken
        ]
        if not gains:
            break
        _, rank, option = max(gains)
        chosen[-rank] = sorted([*chosen[-rank], option])
    return _in_order(chosen, [chain[0].chance for chain in chains])


def _chain(word: str, chance: float, continuation: Continuation, price: float) -> list[_Option]:
    chain = [_Option((word,), chance)]
    while len(chain) < LONGEST_PHRASE and chain[-1].chance * _SURE * _PHRASE_DISCOUNT > price:
        following = continuation(chain[-1].words)
        if following is None or following[0] in chain[-1].words[-2:]:
            break
        longer = _Option((*chain[-1].words, following[0]), chain[-1].chance * following[1])
        if longer.chance < _LEAST_SHARE * chance:
            break
        chain.append(longer)
    return chain


def _worth(options: list[_Option]) -> float:
    """The keys that these chips, each the start of the next, are expected to save."""
    worth, saved = 0.0, 0.0
    for words, chance in options:
        saving = 1 + _PHRASE_DISCOUNT * (len(words) - 1)
        worth += chance * (saving - saved)
        saved = saving
    return worth


def _in_order(chosen: list[list[_Option]], first_chances: list[float]) -> list[str]:
    """One chip for each first word, best first, and then the other lengths."""
    leaders, others = [], []
    for options, first_chance in zip(chosen, first_chances, strict=True):
        if options:
            leader = max(
                (option for option in options if option.chance >= _LEADS * first_chance), default=options[0]
            )
            leaders.append(leader)
            others += [option for option in options if option != leader]
    return [" ".join(option.words) for option in leaders + others]
