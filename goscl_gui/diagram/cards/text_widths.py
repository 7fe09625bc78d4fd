"""The width of text in Helvetica and its likes. Cards are sized by this, and so stand alike on every machine."""

from unicodedata import east_asian_width

from goscl_gui.diagram.labels.lines import BOLD, TEXT_SIZE

_LETTERS_OF_WIDTH = {
    0.23: "ijl'|",
    0.28: " !,./:;I[]\\ft",
    0.34: '"()-r{}',
    0.5: "Jcksvxyz*",
    0.56: "0123456789abdeghnopquL#$?_≥≤",
    0.67: "ABEKPSVXY&",
    0.73: "CDHNRUw",
    0.78: "GOQ",
    0.84: "Mm",
    1.0: "W%@…—",
}
"""In multiples of the text's size."""
_WIDTH_OF_LETTER = {letter: width for width, letters in _LETTERS_OF_WIDTH.items() for letter in letters}
_OTHER_LETTER = 0.62
_WIDE_LETTER = 1.0
_BOLDNESS = 1.1


def usual_width(text: str, kind: str) -> float:
    """Measure a line without a font.

    >>> round(usual_width("Sex = female", "attribute"))
    77
    """
    width = TEXT_SIZE * sum(map(_width_of, text))
    return _BOLDNESS * width if kind == BOLD else width


def _width_of(letter: str) -> float:
    if letter in _WIDTH_OF_LETTER:
        return _WIDTH_OF_LETTER[letter]
    return _WIDE_LETTER if east_asian_width(letter) in "WF" else _OTHER_LETTER
