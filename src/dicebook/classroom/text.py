"""The text of a file, however an editor or a spreadsheet saved it."""

import logging
from json import detect_encoding

from bs4.dammit import UnicodeDammit

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it takes an empty file for a failure


def decoded(data: bytes) -> str:
    """The first encoding that fits wins. Statistical guessers misread a short sheet of ticks."""
    encodings = [detect_encoding(data), "cp1252", "latin-1"]
    return str(UnicodeDammit(data, user_encodings=encodings).unicode_markup)


def is_unicode(data: bytes) -> bool:
    """If not, nothing in the file says what its accented letters are."""
    return "\N{REPLACEMENT CHARACTER}" not in data.decode(detect_encoding(data), "replace")
