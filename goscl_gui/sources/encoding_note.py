"""Telling the user which encoding was guessed, with words by which to judge it."""

import codecs
import re

from goscl_gui.model.inference.doubt import Doubt, Remedy
from goscl_gui.wording import cut_short

_ALTERNATIVES = {"windows-1252": "Western", "windows-1250": "Central European", "windows-1251": "Cyrillic"}
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
_WORD = re.compile(r"[^\0-@\[-`{-\x7f]+")
"""Letters, and whatever is not ASCII."""
_BYTES_BEFORE = 20
_BYTES_AFTER = 20_000
_WORDS = 3
_LETTERS = 20


def encoding_notes(data: bytes, encoding: str) -> tuple[str, ...]:
    """Return a doubt about a guessed encoding, unless it is Unicode, which cannot be mistaken."""
    if codecs.lookup(encoding).name.startswith(("utf", "ascii")):
        return ()
    first = _BEYOND_ASCII.search(data)
    place = first.start() if first else 0
    excerpt = data[max(place - _BYTES_BEFORE, 0) : place + _BYTES_AFTER]
    words = _words(excerpt, encoding)
    rivals = {
        other: others[0]
        for other in _ALTERNATIVES
        if (others := [word for word in _words(excerpt, other) if word not in words])
    }
    remedies = [Remedy(f"{_ALTERNATIVES[other]}: “{word}”", {"encoding": other}) for other, word in rivals.items()]
    examples = ", ".join(f"“{word}”" for word in words) or "its accents"
    note = f"The encoding is guessed to be {encoding}, which gives {examples}. If that is wrong, name the encoding"
    choices = ", ".join(f"{other} gives “{word}”" for other, word in rivals.items())
    return (Doubt(f"{note}: {choices}." if choices else f"{note}.", *remedies),)


def _words(excerpt: bytes, encoding: str) -> list[str]:
    words = dict.fromkeys(word for word in _WORD.findall(excerpt.decode(encoding, "ignore")) if not word.isascii())
    return [cut_short(word, _LETTERS) for word in list(words)[:_WORDS]]
