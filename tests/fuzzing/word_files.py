"""A small Word document with a little of everything, and damage to its structure."""

import io
import zipfile
from copy import deepcopy

from lxml import etree

from benchmarks.window.word_samples import worksheet
from editor.files.word.markup import qualified
from tests.fuzzing.mutating import ODD_TEXT, mutated_bytes

_VALUES = [text for text in ODD_TEXT if text.isprintable()]
_TAGS = """
p r t tbl tr tc sdt sdtContent hyperlink fldSimple ins del br sym oMath rad txbxContent AlternateContent
footnoteReference sectPr vMerge vanish
""".split()  # noqa: SIM905


def sample_parts(folder):
    """Without the hundreds of styles that nothing uses, which would only slow each attempt."""
    with zipfile.ZipFile(worksheet(folder / "sample.docx")) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if "WithEffects" not in name}
    styles = etree.fromstring(parts["word/styles.xml"])
    used = parts["word/document.xml"].decode() + '"Normal"'
    styles[:] = [style for style in styles if any(f'"{text}"' in used for text in style.values()[-1:])]
    return parts | {"word/styles.xml": etree.tostring(styles)}


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def damaged_document(chance, parts):
    parts, kind = dict(parts), chance.random()
    others = [name for name in parts if name.endswith((".rels", "styles.xml", "numbering.xml", "].xml"))]
    name = chance.choice(others) if chance.random() < 0.4 else "word/document.xml"
    if kind < 0.1:
        return mutated_bytes(chance, zipped(parts))
    if kind < 0.15:
        del parts[chance.choice(list(parts))]
    else:
        parts[name] = (mutated_bytes if kind < 0.2 else _mutated_xml)(chance, parts[name])
    return zipped(parts)


def _mutated_xml(chance, data):
    root = etree.fromstring(data)
    for _ in range(chance.choice([1, 2, 5, 20])):
        elements, kind = list(root.iter("{*}*")), chance.random()
        element, other = chance.choice(elements), chance.choice(elements)
        if kind < 0.2 and element is not root:
            element.getparent().remove(element)
        elif kind < 0.4 and element is not root:
            other.insert(chance.randint(0, len(other)), deepcopy(element))
        elif kind < 0.6:
            element.tag = qualified(element, chance.choice(_TAGS))
        elif element.attrib:
            element.set(chance.choice(element.keys()), chance.choice(other.values() or _VALUES))
        else:
            element.text = chance.choice(_VALUES)
    return etree.tostring(root)
