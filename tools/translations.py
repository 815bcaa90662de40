"""Brings the catalogues up to date with the source: `python -m tools.translations`."""

from collections.abc import Iterator
from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

from predictor.translation import CATALOGUES

ROOT = Path(__file__).parents[1]
_KEYWORDS = {"tr": None, "tr_plural": (1, 2)}


def sources() -> Iterator[Path]:
    for package in ("editor", "lmbuild", "predictor"):
        yield from sorted((ROOT / package).rglob("*.py"))


def template() -> polib.POFile:
    """Every message, with the files that use it. Line numbers would change at every commit."""
    entries: dict[str, polib.POEntry] = {}
    for path in sources():
        if b"predictor.translation" not in path.read_bytes() and path.name != "translation.py":
            continue
        for _, message, _, _ in extract_from_file("python", path, _KEYWORDS):
            one, many = (message, "") if isinstance(message, str) else message[:2]
            new = polib.POEntry(msgid=one, msgid_plural=many, flags=["python-brace-format"] * ("{" in one))
            entry, place = entries.setdefault(one, new), (path.relative_to(ROOT).as_posix(), "")
            if place not in entry.occurrences:
                entry.occurrences.append(place)
    messages = polib.POFile()
    messages.extend(entries.values())
    return messages


def plural_count(catalogue: polib.POFile) -> int:
    return int(catalogue.metadata["Plural-Forms"].partition(";")[0].partition("=")[2])


def update(path: Path, messages: polib.POFile) -> None:
    catalogue = polib.pofile(str(path), wrapwidth=110)
    known = {entry.msgid: entry for entry in catalogue}
    catalogue.clear()
    for message in messages:
        entry = known.get(message.msgid) or polib.POEntry(msgid=message.msgid, flags=message.flags)
        entry.msgid_plural, entry.occurrences = message.msgid_plural, message.occurrences
        if entry.msgid_plural and not entry.msgstr_plural:
            entry.msgstr_plural = dict.fromkeys(range(plural_count(catalogue)), "")
        catalogue.append(entry)
    catalogue.save(newline="\n")
    print(f"{path.name}: {len(catalogue.untranslated_entries())} of {len(catalogue)} are not translated.")


if __name__ == "__main__":
    found = template()
    for file in sorted(CATALOGUES.glob("*.po")):
        update(file, found)
