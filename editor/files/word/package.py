"""The zip file that a Word document is, with its parts and the relationships between them."""

import io
import posixpath
import zlib
from collections.abc import Iterator, Set
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from editor.files.limits import FileError
from editor.files.word.markup import Element, qualified
from lmbuild.inputs.word_relations import listing_of, related_parts
from predictor.translation import tr

LARGEST_UNPACKED = 300_000_000
MOST_PARTS = 10_000
MOST_TAGS = 3_000_000
"""In one part. A page of a heavily revised document has about 2,000."""
_TYPES = "[Content_Types].xml"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (BadZipFile, EOFError, OSError, ValueError, RuntimeError, zlib.error)


def is_package(data: bytes) -> bool:
    """Also true of the container that Word uses for passwords, which `Package` then explains."""
    return data.startswith((b"PK\3\4", b"PK\5\6", _OLE_SIGNATURE))


def damaged() -> FileError:
    return FileError(tr("It is damaged, or it is not a Word document."))


class Package:
    """Parts keep their bytes, unless they are taken for `editing`."""

    def __init__(self, data: bytes, *, limited: bool = True) -> None:
        if data.startswith(_OLE_SIGNATURE):
            raise FileError(
                tr("It has a password, or is in Word's old format. Save it from Word as a .docx without one.")
            )
        self._limited = limited
        try:
            self._parts = dict(self._unpack(data))
        except _DAMAGE:
            raise damaged() from None
        self._by_lower_case = {part.lower(): part for part in self._parts}
        self._trees: dict[str, Element] = {}
        self._edited: set[str] = set()
        self.main = self.related("").get("officeDocument", "")
        if not self.main:
            raise damaged()
        self.tree(_TYPES)  # Damage must be found now, and not by a save.
        for part in self._parts:
            self.related(part)

    def data(self, part: str) -> bytes:
        return self._parts.get(part, b"")

    def tree(self, part: str) -> Element:
        if part not in self._trees:
            if self._limited and self.data(part).count(b"<") > MOST_TAGS:
                raise _too_large()
            try:
                parser = etree.XMLParser(resolve_entities=False, huge_tree=not self._limited)
                root = etree.fromstring(self.data(part), parser)
            except etree.XMLSyntaxError:
                raise damaged() from None
            if root.getroottree().docinfo.doctype:  # Word allows none, and entities can be a bomb.
                raise damaged()
            self._trees[part] = root
        return self._trees[part]

    def editing(self, part: str) -> Element:
        self._edited.add(part)
        return self.tree(part)

    def related(self, part: str) -> dict[str, str]:
        """The parts that one refers to, by id and by kind."""
        listing = listing_of(part)
        relations = self.tree(listing).iterchildren("{*}*") if listing in self._parts else ()
        return related_parts(part, (relation.attrib for relation in relations), self._by_lower_case)

    def editing_related(self, kind: str) -> Element:
        """The styles or the numbering, which are made if the document has none."""
        if found := self.related(self.main).get(kind):
            return self.editing(found)
        file = f"{kind}.xml"
        while (part := posixpath.join(posixpath.dirname(self.main), file)).lower() in self._by_lower_case:
            file = f"_{file}"
        document, top = self.tree(self.main), self.tree(listing_of(""))
        self._add(
            part, etree.Element(qualified(document, kind), nsmap={"w": etree.QName(document).namespace})
        )
        if (listing := listing_of(self.main)) not in self._parts:
            self._add(listing, etree.Element(top.tag, nsmap=top.nsmap))
        usual = next(found for found in top.xpath("*/@Type") if found.endswith("/officeDocument"))
        relations, types = self.editing(listing), self.editing(_TYPES)
        taken = {relation.get("Id") for relation in relations}
        free = next(f"rId{at}" for at in range(1, len(taken) + 2) if f"rId{at}" not in taken)
        relation = {"Id": free, "Type": f"{posixpath.dirname(usual)}/{kind}", "Target": file}
        etree.SubElement(relations, qualified(relations, "Relationship"), relation)
        content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        etree.SubElement(types, qualified(types, "Override"), PartName=f"/{part}", ContentType=content)
        return self.editing(part)

    def drop_relations(self, part: str, identifiers: Set[str]) -> None:
        """What they led to goes too, unless something else uses that."""
        if identifiers and listing_of(part) in self._parts:
            related, relations = self.related(part), self.editing(listing_of(part))
            relations[:] = [relation for relation in relations if relation.get("Id") not in identifiers]
            self._drop_unused({related[one] for one in identifiers if one in related})

    def packed(self) -> bytes:
        output = io.BytesIO()
        with ZipFile(output, "w", ZIP_DEFLATED) as archive:
            for part, data in self._parts.items():
                if part in self._edited:
                    tree = self._trees[part].getroottree()
                    data = etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
                archive.writestr(part, data)
        return output.getvalue()

    def _add(self, part: str, root: Element) -> None:
        self._parts[part], self._trees[part], self._by_lower_case[part.lower()] = b"", root, part

    def _drop_unused(self, parts: set[str]) -> None:
        """With what they alone lead to, as a chart does to its spreadsheet."""
        if not parts:
            return
        parts -= {target for part in ("", *self._parts) for target in self.related(part).values()}
        onward = {target for part in parts for target in self.related(part).values()}
        for part in {*parts, *map(listing_of, parts)} & self._parts.keys():
            del self._parts[part]
            self._by_lower_case.pop(part.lower(), None)
        types = self.editing(_TYPES)
        types[:] = [entry for entry in types if entry.get("PartName", "")[1:] not in parts]
        self._drop_unused(onward)

    def _unpack(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        with ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            size = sum(entry.file_size for entry in entries)
            if self._limited and (size > LARGEST_UNPACKED or len(entries) > MOST_PARTS):
                raise _too_large()
            for entry in entries:
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise damaged()
                with archive.open(entry) as file:  # Asking for a size bounds an entry that lies about it.
                    yield entry.filename.replace("\\", "/"), file.read(entry.file_size + 1)


def _too_large() -> FileError:
    return FileError(tr("Unpacked, it is far larger than any document that Foreword can hold."))
