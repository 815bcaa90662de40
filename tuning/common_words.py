"""Lists a language's commonest words, by which its paragraphs are told from those of other languages.

python -m tuning.common_words CODE FILE...
"""

import argparse
import lzma
from collections import Counter, defaultdict
from math import sqrt
from pathlib import Path

from predictor.identification.profile import COMMON_WORDS
from predictor.text.language import checked_code
from predictor.text.words import WORD, as_modelled

_WORDS, _CHARACTERS_A_FILE = 4000, 500_000


def commonest(texts: list[str]) -> list[str]:
    """Square roots favour words that many sources use. Words with capitals may be names, and are left out."""
    scores = defaultdict[str, float](float)
    for text in texts:
        counts = Counter(WORD.findall(text))
        total = counts.total()
        for word, count in counts.items():
            if word.islower() and count > 1 and not any(map(str.isdigit, word)):
                scores[as_modelled(word)] += sqrt(count / total)
    return sorted(scores, key=lambda word: (-scores[word], word))[:_WORDS]


def _read(path: Path) -> str:
    with (
        lzma.open(path, "rt", encoding="utf-8")
        if path.suffix == ".xz"
        else path.open(encoding="utf-8") as file
    ):
        return file.read(_CHARACTERS_A_FILE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", type=checked_code)
    parser.add_argument("files", type=Path, nargs="+", help="UTF-8 text, which may be compressed with xz")
    options = parser.parse_args()
    words = commonest(list(map(_read, options.files)))
    (COMMON_WORDS / f"{options.code}.txt").write_text("\n".join(words) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
