"""Learns, from a corpus's right words, the tables that `predictor.model.word_formation` describes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Set
from statistics import fmean

from rapidfuzz.distance import Prefix

from predictor.model.word_formation import LONGEST_ENDING, PART_END, SHORTEST_PART
from predictor.text.harmony import Harmony
from predictor.text.language import Language, language_table, listed, without_optional_letter
from predictor.text.words import capitalise

Tables = dict[str, dict[str, float]]

# Each word is compared with this many that follow it in alphabetical order.
_NEIGHBOURS = 8
_SHORTEST_STEM = 4
# A rule also names the last letter or two of the stem, which mostly decide what it takes.
_CONTEXTS = (1, 2, 3)
_FEWEST_PAIRS, _MOST_RULES = 4, 60_000
_TRIALS, _WORDS_A_FAILURE = 20, 10
_LEAST_FITTING = 0.3


def formation_tables(right_words: Set[str], accepts: Callable[[str], bool], language: Language) -> Tables:
    """`accepts` is a spelling checker, on which each rule for endings is tried."""
    words = sorted({without_optional_letter(word, language.code) for word in right_words if word.isalpha()})
    harmony, table = Harmony(language.code), language_table(language.code)
    tables = {
        "endings": _endings(
            list(map(harmony.marked, words)),
            lambda form: accepts(form[0] + harmony.unmarked(form[1:])),
            table.get("ending_rules", _MOST_RULES),
        )
    }
    if "compound_links" not in table:
        return tables
    if probe := table.get("compound_probe"):

        def is_head(part: str) -> bool:
            return accepts(part + probe)

        def is_tail(part: str) -> bool:
            return accepts(probe + part)

        splits = [split for split in _splits(words, language, is_head) if is_tail(split[1])]
        tables |= {"head_ends": _ends(words, is_head), "tail_ends": _ends(words, is_tail)}
    else:
        splits = list(_splits(words, language, _listed_heads(words, language).__contains__))
    for name, parts in zip(("heads", "tails"), zip(*splits, strict=True), strict=False):
        tables[name] = {part: count / len(splits) for part, count in sorted(Counter(parts).items())}
    return tables


def _ends(words: list[str], fits: Callable[[str], bool]) -> dict[str, float]:
    """The last letters of the words that can be such a part, with the share of those that can."""
    alike = defaultdict(list)
    for word in filter(str.islower, words):
        alike[word[-PART_END:]].append(word)
    shares = {end: fmean(map(fits, _spread(alike[end], _TRIALS))) for end in sorted(alike)}
    return {end: share for end, share in shares.items() if share >= _LEAST_FITTING}


def _endings(words: list[str], accepts: Callable[[str], bool], most_rules: int) -> dict[str, float]:
    pairs = Counter(_rules_between_neighbours(words)).most_common(most_rules)
    rules = sorted((rule for rule, count in pairs if count >= _FEWEST_PAIRS), key=lambda rule: len(rule[0]))
    olds, stems, known = {old for old, _ in rules}, defaultdict(list), set(words)
    for word in words:
        for cut in range(max(len(word) - LONGEST_ENDING, SHORTEST_PART - 1), len(word)):
            if word[cut:] in olds:
                stems[word[cut:]].append(word[:cut])
    shares: dict[tuple[str, str], float] = {}
    for old, new in rules:
        is_covered = any(old[:cut] == new[:cut] and (old[cut:], new[cut:]) in shares for cut in _CONTEXTS)
        if not is_covered and _holds([stem + new for stem in _spread(stems[old], _TRIALS)], accepts):
            sample = _spread(stems[old], 10 * _TRIALS)
            shares[old, new] = (sum(stem + new in known for stem in sample) + 1) / (len(sample) + _TRIALS)
    return {f"{old}>{new}": share for (old, new), share in sorted(shares.items())}


def _rules_between_neighbours(words: list[str]) -> Iterator[tuple[str, str]]:
    for place, word in enumerate(words):
        for other in words[place + 1 : place + 1 + _NEIGHBOURS]:
            shared = Prefix.similarity(word, other)
            if shared < _SHORTEST_STEM:
                break
            for cut in (shared - context for context in _CONTEXTS):
                if cut >= SHORTEST_PART - 1 and max(len(word), len(other)) - cut <= LONGEST_ENDING:
                    yield word[cut:], other[cut:]
                    yield other[cut:], word[cut:]


def _holds(forms: list[str], accepts: Callable[[str], bool]) -> bool:
    """It stops at the failure that is one too many, since checking is slow."""
    failures = (form for form in forms if not accepts(form))
    return not all(next(failures, None) for _ in range(len(forms) // _WORDS_A_FAILURE + 1))


def _spread(stems: list[str], count: int) -> list[str]:
    return stems if len(stems) <= count else [stems[len(stems) * each // count] for each in range(count)]


def _possible_parts(words: list[str], language: Language) -> set[str]:
    stop_words = language.stop_words()
    return {word for word in words if len(word) >= SHORTEST_PART and word.lower() not in stop_words}


def _listed_heads(words: list[str], language: Language) -> set[str]:
    links = ["", *listed(language.code, "compound_links")]
    parts = _possible_parts(words, language)
    return {word.lower() + link for word in parts if word[1:].islower() for link in links}


def _splits(
    words: list[str], language: Language, is_head: Callable[[str], bool]
) -> Iterator[tuple[str, str]]:
    """Each compound's head and tail. Of several ways to part it, the most even is taken."""
    has_capital_nouns = language_table(language.code).get("capital_nouns")
    known = _possible_parts(words, language)
    for word in words:
        case = capitalise if has_capital_nouns and word[0].isupper() else str
        parts = ((word[:cut].lower(), word[cut:]) for cut in range(SHORTEST_PART, len(word)))
        found = [(head, case(tail)) for head, tail in parts if case(tail) in known and is_head(head)]
        # Two short parts are mostly chance.
        if found and len(word) > 2 * SHORTEST_PART + 1:
            yield max(found, key=lambda split: min(map(len, split)))
