"""How the parts of a docx file refer to each other. The editor reads them this way too."""

import posixpath
from collections.abc import Iterable, Mapping
from urllib.parse import unquote


def listing_of(part: str) -> str:
    """The part that lists what this one refers to. The empty name stands for the whole file."""
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def related_parts(
    part: str, relations: Iterable[Mapping[str, str]], by_lower_case: Mapping[str, str]
) -> dict[str, str]:
    """By id and by kind, from the attributes of each entry in its listing. Word ignores the case of names."""
    related = {}
    for relation in relations:
        path = posixpath.join(posixpath.dirname(part), unquote(relation.get("Target", "")))
        if target := by_lower_case.get(posixpath.normpath(path).lstrip("/").lower()):
            related[relation.get("Id", "")] = related[posixpath.basename(relation.get("Type", ""))] = target
    return related
