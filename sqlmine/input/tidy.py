"""Making a text file fit for DuckDB's strict reader, which is the only one that never drops a row unasked.

That reader wants the header first, one kind of line ending, and empty rows that are really empty. A quick
pass over the bytes shows that most files are so already. The others are copied, line for line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from sqlmine.ground.workspace import Workspace
from sqlmine.input.dialect import Dialect
from sqlmine.input.files import TextFile, scratch_file

_BLOCK = 1 << 18
_BOM = "\ufeff".encode()


@dataclass(frozen=True)
class TidyFile:
    path: Path
    name: str
    lines_above: int
    """Lines of the user's file that stand above this file's first."""
    empty_rows: int

    def line_at(self, offset: int) -> int:
        """The line of the user's file in which a record begins, given about where it does in this one."""
        with self.path.open("rb") as file:
            blocks = (file.read(min(_BLOCK, offset - start)) for start in range(0, offset, _BLOCK))
            breaks = sum(block.count(b"\n") for block in blocks)
            following = file.read(_BLOCK)
        blank = following[: len(following) - len(following.lstrip(b"\r\n"))]
        return self.lines_above + breaks + blank.count(b"\n") + 1


def tidy(workspace: Workspace, text: TextFile, dialect: Dialect) -> TidyFile:
    """The file from its header on, with nothing in the rows that hold no data."""
    with text.path.open("rb") as file:
        for _ in range(dialect.lines_above):
            file.readline()
        header = b"".join(file.readline() for _ in range(dialect.header_lines)).removeprefix(_BOM)
        rows = _EmptyRows(dialect.delimiter, header.rstrip(b"\r\n"))
        start = file.tell()
        empty = None if dialect.lines_above else rows.count_if_tidy(file, header)
        if empty is not None:
            return TidyFile(text.path, text.name, 0, empty)
        file.seek(start)
        copy = scratch_file(workspace)
        with copy.open("wb") as tidied:
            tidied.write(header.replace(b"\r\n", b"\n"))
            empty = rows.copy(file, tidied)
    return TidyFile(copy, text.name, dialect.lines_above, dialect.lines_above + empty)


class _EmptyRows:
    """Rows of nothing but spaces and delimiters, and the header over again where files were joined."""

    def __init__(self, delimiter: str, header: bytes) -> None:
        self._delimiter = delimiter.encode()
        self._header = header if b"\n" not in header else b""
        nothing = rb'(?:[ \t\x1a]|\xc2\xa0|""|%b)*' % re.escape(self._delimiter)
        again = b"(?:%b)?%b" % (_BOM, re.escape(self._header))
        self._pattern = re.compile(rb"\n(%b|%b)\r?(?=\n)" % (nothing, again))

    def count_if_tidy(self, file: BinaryIO, header: bytes) -> int | None:
        """The number of blank lines, or None if the file needs tidying."""
        import numpy as np

        empty = 0
        windows = header.endswith(b"\r\n") if header else None
        for block in _blocks(file):
            windows = b"\r" in block if windows is None else windows
            data = np.frombuffer(block, np.uint8)
            ends = data == ord("\n")
            if not (np.array_equal(data[:-1] == ord("\r"), ends[1:]) if windows else b"\r" not in block):
                return None
            # The pattern is slow, so first see whether any line so much as begins like an empty row.
            begins = (data <= ord(" ")) | (data == self._delimiter[0]) | (data == 0xC2)
            if (ends[:-1] & begins[1:]).any() or self._may_hide_one(block):
                found = self._pattern.findall(block if block.endswith(b"\n") else block + b"\n")
                if any(found):
                    return None
                empty += len(found)
        return empty

    def _may_hide_one(self, block: bytes) -> bool:
        return (b'"' in block and b'\n""' in block) or (bool(self._header) and self._header in block)

    def copy(self, file: BinaryIO, tidied: BinaryIO) -> int:
        """Write the lines with one ending, and the empty rows blank. Return the number of those."""
        empty = 0
        for block in _blocks(file):
            lines = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(b"\n") + b"\n"
            lines, found = self._pattern.subn(b"\n", lines)
            tidied.write(lines[1:])
            empty += found
        return empty


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Runs of whole lines, each with a line break put before it so that its first line is like the rest."""
    while block := file.read(_BLOCK):
        yield b"".join((b"\n", block, file.readline()))
