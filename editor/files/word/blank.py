"""The file that a new Word document starts from."""

import io
from zipfile import ZipFile

_SCHEMAS = "http://schemas.openxmlformats.org"
_WORD = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_A4, _LETTER = 'w:w="11906" w:h="16838"', 'w:w="12240" w:h="15840"'


def blank_document(*, is_letter_paper: bool = False) -> bytes:
    """Styles for headings, and definitions of lists, are added as they are used."""
    parts = {
        "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/word/document.xml" ContentType="{_TYPE}.document.main+xml"/>
<Override PartName="/word/styles.xml" ContentType="{_TYPE}.styles+xml"/>
<Override PartName="/word/settings.xml" ContentType="{_TYPE}.settings+xml"/></Types>""",
        "_rels/.rels": _relationships(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": _relationships(styles="styles.xml", settings="settings.xml"),
        "word/document.xml": f"""<w:document {_WORD}><w:body><w:p/><w:sectPr>
<w:pgSz {_LETTER if is_letter_paper else _A4}/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440"
 w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr></w:body></w:document>""",
        "word/styles.xml": f"""<w:styles {_WORD}><w:docDefaults><w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="24"/><w:szCs w:val="24"/>
</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="120" w:line="276" w:lineRule="auto"/>
</w:pPr></w:pPrDefault></w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal">
<w:name w:val="Normal"/><w:qFormat/></w:style></w:styles>""",
        # Without this, Word opens it in Compatibility Mode.
        "word/settings.xml": f"""<w:settings {_WORD}><w:compat><w:compatSetting w:name="compatibilityMode"
 w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>""",
    }
    output = io.BytesIO()
    with ZipFile(output, "w") as archive:
        for name, text in parts.items():
            declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
            archive.writestr(name, declaration + text.replace("\n", ""))
    return output.getvalue()


def _relationships(**targets: str) -> str:
    entries = "".join(
        f'<Relationship Id="rId{number}" Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}"'
        f' Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), start=1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{entries}</Relationships>'
