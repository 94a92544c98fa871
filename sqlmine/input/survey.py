"""A glance at a block of a text file, to show what its reading can do without.

Each test costs a small part of the trimming or tidying that it spares, and errs only towards doing those.
"""

import numpy as np

from sqlmine.input.files import Padding

_CR, _LF, _SPACE, _QUOTE = b'\r\n "'
_WIDE_SPACES = {space.encode()[:2] for space in "\u00a0\u1680\u2000\u205f\u3000"}
"""The first two bytes of every space beyond ASCII."""


class Block:
    """Whole lines of UTF-8, after a line feed."""

    def __init__(self, text: bytes, delimiter: bytes) -> None:
        self._text = text
        self._delimiter = delimiter
        self._bytes = np.frombuffer(text, np.uint8)
        self._line_feeds = self._bytes == _LF
        self._delimiters = self._bytes == delimiter[0]

    def count_lines(self) -> int:
        return int(np.count_nonzero(self._line_feeds[:-1]))

    def ends_lines_alike(self, *, windows: bool) -> bool:
        if not windows:
            return _CR not in self._text
        return self._text[-1] != _CR and np.array_equal(self._bytes[:-1] == _CR, self._line_feeds[1:])

    def may_hold_empty_row(self) -> bool:
        begins = (self._bytes <= _SPACE) | self._delimiters | (self._bytes == 0xC2)
        return _follows(self._line_feeds, begins) or self.may_hold_line(b'""')

    def may_hold_line(self, line: bytes) -> bool:
        """Whether a line begins with the same two bytes, and the block holds that text."""
        if len(line) < 2 or line[0] not in self._text:
            return len(line) == 1 and line in self._text
        begins = (self._bytes[:-1] == line[0]) & (self._bytes[1:] == line[1])
        return _follows(self._line_feeds[:-1], begins) and line in self._text

    def padding(self) -> Padding:
        """What a value may begin or end with."""
        holds_tab = self._delimiter != b"\t" and b"\t" in self._text
        if holds_tab or len(self._delimiter) > 1 or self._holds_wide_space():
            return Padding.ANY
        breaks, spaces = self._line_feeds | (self._bytes == _CR), self._bytes == _SPACE
        edges = breaks | self._delimiters
        if _QUOTE in self._text:
            # Within quotes a value may begin or end with a line break. After two spaces, quotes are text.
            quotes = self._bytes == _QUOTE
            if (
                _follows(edges[:-1], quotes[:-1] & edges[1:])
                or _follows(spaces[:-1], spaces[:-1] & quotes[1:])
                or _touch(spaces, breaks)
            ):
                return Padding.ANY
            edges |= quotes
        elif self._delimiter == b" ":
            return Padding.NONE
        is_padded = _SPACE in self._text and (spaces[-1] or _touch(spaces, edges))
        return Padding.SPACES if is_padded else Padding.NONE

    def _holds_wide_space(self) -> bool:
        pairs = () if self._text.isascii() else _WIDE_SPACES
        return any(_follows(self._bytes == first, self._bytes == second) for first, second in pairs)


def _follows(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether a byte of the second kind ever comes right after one of the first."""
    return bool((first[:-1] & second[1:]).any())


def _touch(first: np.ndarray, second: np.ndarray) -> bool:
    return _follows(first, second) or _follows(second, first)
