"""Keeping users' text from steering the terminal."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with its control characters written out, but for tabs and line ends."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
