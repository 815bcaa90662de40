"""How soon a paragraph's language is found, and how often a wrong one is.

python -m benchmarks.identification CORPUS

CORPUS has a folder of .txt.xz files for each language, and misspellings/birkbeck.dat.
"""

import lzma
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from predictor.identification.identifier import Identifier
from predictor.identification.profile import profiled_languages

# The lists of common words are made from the start of each file, so that is skipped.
_SKIPPED, _READ = 500_000, 100_000
_PARAGRAPHS, _SHORTEST, _WORDS = 500, 8, 16
_MISSPELT = 0.4


def _paragraphs(folder: Path, chance: random.Random) -> list[list[str]]:
    found = []
    for path in sorted(folder.glob("*.txt.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as file:
            lines = file.read(_SKIPPED + _READ)[_SKIPPED:].splitlines()[1:]
        found += [words[:_WORDS] for words in map(str.split, lines) if len(words) >= _SHORTEST][:150]
    return chance.sample(found, min(len(found), _PARAGRAPHS))


def _misspelt(paragraphs: list[list[str]], path: Path, chance: random.Random) -> list[list[str]]:
    wrong, right = defaultdict[str, list[str]](list), ""
    for line in path.read_text(encoding="utf-8").split():
        if line.startswith("$"):
            right = line[1:]
        else:
            wrong[right].append(line.replace("_", " "))
    return [
        [
            chance.choice(wrong[word]) if word in wrong and chance.random() < _MISSPELT else word
            for word in words
        ]
        for words in paragraphs
    ]


def _report(title: str, code: str, paragraphs: list[list[str]], chance: random.Random) -> None:
    codes = profiled_languages()
    identifier = Identifier(codes)

    def typed(words: list[str], start: str) -> list[str]:
        return [identifier.language([], " ".join(words[: end + 1]), [], start) for end in range(len(words))]

    needed, flips, flickers = [], 0, 0
    for words in paragraphs:
        flips += set(typed(words, code)) != {code}
        start = chance.choice([other for other in codes if other != code])
        seen = typed(words, start)
        needed.append(seen.index(code) + 1 if code in seen else _WORDS + 1)
        flickers += not set(seen[needed[-1] :]) <= {code} or not set(seen) <= {start, code}
    count = len(paragraphs)
    within = [f"{sum(each <= most for each in needed) / count:.0%}" for most in (4, 6)]
    print(title, count, median(needed), *within, f"{flips / count:.1%}", f"{flickers / count:.1%}", sep=" | ")


def main(corpus: Path) -> None:
    chance = random.Random(0)
    print("Text | Paragraphs | Median words | Within 4 | Within 6 | Left wrongly | Changed twice or wrongly")
    texts = {code: _paragraphs(corpus / code, chance) for code in profiled_languages()}
    for code, paragraphs in texts.items():
        _report(code, code, paragraphs, chance)
    misspelt = _misspelt(texts["en"], corpus / "misspellings" / "birkbeck.dat", chance)
    _report("en, misspelt", "en", misspelt, chance)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
