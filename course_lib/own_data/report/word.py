"""A Word document of paragraphs and ruled tables, in which all that is given stays text."""

import io
import re
import zipfile
from collections.abc import Sequence
from html import escape

_SCHEMAS = "http://schemas.openxmlformats.org"
_PARTS = {
    "[Content_Types].xml": (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override '
        'PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-'
        'officedocument.wordprocessingml.document.main+xml"/></Types>'
    ),
    "_rels/.rels": (
        f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" '
        f'Type="{_SCHEMAS}/officeDocument/2006/relationships/officeDocument" '
        'Target="word/document.xml"/></Relationships>'
    ),
}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_RULE = 'w:val="single" w:sz="6" w:space="0" w:color="000000"'
_WIDTH, _ESTIMATE, _ERROR, _INTERVAL, _P = 9000, 1700, 1100, 2100, 1250  # Twentieths of a point.


def text(words: str, bold: bool = False, space: int = 160, align: str = "left") -> str:
    """A paragraph. It names no font, so it takes that of the document into which it is pasted."""
    return (
        f'<w:p><w:pPr>{"<w:keepNext/>" * bold}<w:spacing w:before="{space}" w:after="{space}"/>'
        f'<w:jc w:val="{align}"/></w:pPr><w:r><w:rPr>{"<w:b/>" * bold}</w:rPr>'
        f'<w:t xml:space="preserve">{escape(_NOT_XML.sub(" ", words))}</w:t></w:r></w:p>'
    )


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A name, an estimate, any error, an interval and p, with the three rules of a journal."""
    numbers = [_ESTIMATE, *[_ERROR] * (len(headings) - 4), _INTERVAL, _P]
    widths = [_WIDTH - sum(numbers), *numbers]

    def row(cells: Sequence[str], heading: bool = False) -> str:
        rule = f"<w:tcBorders><w:bottom {_RULE}/></w:tcBorders>" * heading
        inner = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{rule}</w:tcPr>'
            f"{text(words, heading, 40, 'right' if place else 'left')}</w:tc>"
            for place, (words, width) in enumerate(zip(cells, widths, strict=True))
        )
        return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * heading}</w:trPr>{inner}</w:tr>"

    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{_WIDTH}" w:type="dxa"/><w:tblBorders><w:top {_RULE}/>'
        f"<w:bottom {_RULE}/></w:tblBorders></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
        f"{row(headings, True)}{''.join(map(row, rows))}</w:tbl>"
    )


def document(blocks: Sequence[str]) -> bytes:
    """The same blocks always give the same bytes."""
    body = (
        f'<w:document xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main">'
        f"<w:body>{''.join(blocks)}</w:body></w:document>"
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, xml in {**_PARTS, "word/document.xml": body}.items():
            archive.writestr(zipfile.ZipInfo(name), f'<?xml version="1.0" encoding="UTF-8"?>{xml}')
    return content.getvalue()
