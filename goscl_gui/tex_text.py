"""Users' text, spelled so that TeX prints it as it is."""

import re
import unicodedata

_COMMANDS = {
    "\\": "textbackslash",
    "^": "textasciicircum",
    "~": "textasciitilde",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
    '"': "textquotedbl",
    "'": "textquotesingle",
    "`": "textasciigrave",
    "…": "dots",
    "–": "textendash",
    "—": "textemdash",
    "“": "textquotedblleft",
    "”": "textquotedblright",
    "‘": "textquoteleft",
    "’": "textquoteright",
    "°": "textdegree",
    "±": "textpm",
    "×": "texttimes",
    "µ": "textmu",
    "€": "texteuro",
    "£": "pounds",
    "§": "S",
    "ß": "ss",
    "æ": "ae",
    "Æ": "AE",
    "ø": "o",
    "Ø": "O",
    "ł": "l",
    "Ł": "L",
    "œ": "oe",
    "Œ": "OE",
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa mu nu xi pi rho sigma tau upsilon phi chi psi omega"
_MATHS_COMMANDS = {
    **{unicodedata.lookup(f"GREEK SMALL LETTER {name}"): name for name in _GREEK.split()},
    "λ": "lambda",
    "Δ": "Delta",
    "Σ": "Sigma",
    "Ω": "Omega",
    "≥": "geq",
    "≤": "leq",
    "≠": "neq",
    "→": "rightarrow",
    "∅": "emptyset",
    "∈": "in",
    "∋": "ni",
    "·": "cdot",
}
_SPELLINGS = {
    **{sign: f"\\{command}{{}}" for sign, command in _COMMANDS.items()},
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"$\\{command}$" for sign, command in _MATHS_COMMANDS.items()},
    "−": "$-$",
    # After a line break, LaTeX would read these as its options.
    "[": "{[}",
    "*": "{*}",
}
_LIGATURE = re.compile(r"(?<=([-,]))(?=\1)")
"""Between two signs that would join into a dash or a quotation mark."""
_FORMULA = re.compile(r"(\$[^$…]+\$)")
"""One that was shortened to fit is no formula any more."""
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f]+")
_CEDILLA = "\N{COMBINING CEDILLA}"
_ACCENT_COMMANDS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
    _CEDILLA: "c",
}


def in_tex(text: str, has_maths: bool = False) -> str | None:
    r"""Spell text for TeX, or return None if it has a sign that TeX's Latin fonts lack.

    With `has_maths`, what stands between dollar signs is left as it is.

    >>> print(in_tex("$x_1$ or $5"), "|", in_tex("$x_1$ or $5", has_maths=True))
    \$x\_1\$ or \$5 | $x_1$ or \$5
    >>> print(in_tex("50%_of{é}"), in_tex("日本"))
    50\%\_of\{\'{e}\} None
    """
    spelled = _spelled(text, has_maths)
    return spelled if spelled.isascii() else None


def in_unicode_tex(text: str, has_maths: bool = False) -> str:
    """Spell text for TeX on one line, and leave the signs that its Latin fonts lack as they are."""
    return unicodedata.normalize("NFC", _spelled(_UNPRINTABLE.sub(" ", text).strip(), has_maths))


def _spelled(text: str, has_maths: bool) -> str:
    parts = _FORMULA.split(text) if has_maths else [text]
    # Every second part is a formula.
    return "".join(part if place % 2 else _escaped(part) for place, part in enumerate(parts))


def _escaped(text: str) -> str:
    spelled: list[str] = []
    # In this normal form, an accent is a sign of its own that follows its letter. The sign ≠ would fall apart too.
    for sign in "≠".join(unicodedata.normalize("NFD", part) for part in text.split("≠")):
        if sign in _ACCENT_COMMANDS and spelled and spelled[-1].isalpha() and spelled[-1].isascii():
            letter = spelled.pop()
            if letter == "i" and sign != _CEDILLA:
                letter = "\\i"  # The accent takes the place of the dot.
            spelled.append(f"\\{_ACCENT_COMMANDS[sign]}{{{letter}}}")
        else:
            spelled.append(_SPELLINGS.get(sign, sign))
    return _LIGATURE.sub(r"\\kern0pt{}", "".join(spelled))
