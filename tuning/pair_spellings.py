"""Rewrites `resources/spelling/en-variants.tsv` from SCOWL: python -m tuning.pair_spellings SCOWL_FOLDER"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from predictor.paths import RESOURCES

# From British to American.
_CHANGES = [
    *[("our", "or"), ("is(?=[aei])", "iz"), ("ys(?=[aei])", "yz"), ("(?<=[bgthc])re(?=s?$|[a-z]{3})", "er")],
    *[("(?<=[bgtv])red$", "ered"), ("(?<=[bgtv])ring$", "ering"), ("ence", "ense"), ("ae", "e"), ("oe", "e")],
    *[("ll(?=[aeio])", "l"), ("(?<=[aeio])l(?=s?$|ment|ful)", "ll"), ("grey", "gray"), ("mould", "mold")],
    *[("ogue", "og"), ("gramme", "gram"), ("sceptic", "skeptic"), ("jewellery", "jewelry"), ("pyj", "paj")],
    *[
        ("tyre", "tire"),
        ("cheque", "check"),
        ("^cos(?=[iy])", "coz"),
        ("ageing", "aging"),
        ("plough", "plow"),
    ],
    *[("oeuvre", "euver"), ("aeroplane", "airplane"), ("aluminium", "aluminum"), ("practis", "practic")],
]
_HEADING = """# Written by tuning/pair_spellings.py from SCOWL, whose notices are in models/SCOWL.txt.
# British, then American. A form with ? is right in both, if only in another sense.
"""


def _words(folder: Path, kind: str) -> set[str]:
    paths = folder.glob(f"{kind}-words.[1-5][05]")
    return {word for path in paths for word in path.read_text(encoding="utf-8").split() if "'" not in word}


def _changed(word: str) -> Iterator[str]:
    for pattern, replacement in _CHANGES:
        for found in re.finditer(pattern, word):
            yield word[: found.start()] + replacement + word[found.end() :]


def main(folder: Path) -> None:
    british, american, common = (_words(folder, kind) for kind in ("british", "american", "english"))
    lines = []
    for word in sorted(british - american):
        once = list(_changed(word))
        forms = [*once, *(twice for form in once for twice in _changed(form))]
        if other := next((form for known in (american, common) for form in forms if form in known), None):
            is_shared = other in common or other in british
            lines.append(f"{word}\t{other}{'?' * is_shared}\n")
    (RESOURCES / "spelling" / "en-variants.tsv").write_text(_HEADING + "".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
