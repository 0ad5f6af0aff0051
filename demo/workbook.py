"""Gnumeric's own file format, as far as the tasks need it."""

import gzip
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

NAMESPACE = "http://www.gnumeric.org/v10.dtd"
NUMBER, TEXT = 40, 60


def workbook(lines: Sequence[Sequence[str]], columns: str) -> str:
    """`columns` is the element that gives their widths. A cell that starts with = is a formula."""
    cells = "".join(
        f'<gnm:Cell Row="{y}" Col="{x}"{_kind(text)}>{escape(text)}</gnm:Cell>'
        for y, line in enumerate(lines)
        for x, text in enumerate(line)
        if text
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><gnm:Workbook xmlns:gnm="{NAMESPACE}">'
        "<gnm:SheetNameIndex><gnm:SheetName>Mars</gnm:SheetName></gnm:SheetNameIndex>"
        f"<gnm:Sheets><gnm:Sheet><gnm:Name>Mars</gnm:Name>{columns}"
        '<gnm:Rows DefaultSizePts="15"/>'
        f"<gnm:Cells>{cells}</gnm:Cells></gnm:Sheet></gnm:Sheets></gnm:Workbook>"
    )


def read_lines(path: Path) -> list[dict[int, str]]:
    """Each line that has a cell: its texts, by column from 0."""
    content = path.read_bytes()
    book = ElementTree.fromstring(content if content[:1] == b"<" else gzip.decompress(content))
    lines: dict[str, dict[int, str]] = {}
    for cell in book.iter(f"{{{NAMESPACE}}}Cell"):
        lines.setdefault(cell.attrib["Row"], {})[int(cell.attrib["Col"])] = cell.text or ""
    return list(lines.values())


def _kind(text: str) -> str:
    return "" if text.startswith("=") else f' ValueType="{NUMBER if text.isdigit() else TEXT}"'
