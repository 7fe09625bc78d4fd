"""Users' text, spelled so that TeX prints it as it is."""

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
_SPELLINGS = {
    **{sign: f"\\{command}{{}}" for sign, command in _COMMANDS.items()},
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    # The kern keeps two of these from joining into a dash or a quotation mark.
    **{sign: f"{sign}\\kern0pt{{}}" for sign in "-,"},
    "≥": "$\\geq$",
    "≤": "$\\leq$",
}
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


def in_tex(text: str) -> str | None:
    r"""Spell text for TeX, or return None if it has a sign that TeX's Latin fonts lack.

    >>> print(in_tex("50%_of{é}"), in_tex("日本"))
    50\%\_of\{\'{e}\} None
    """
    spelled: list[str] = []
    # In this normal form, an accent is a sign of its own that follows its letter.
    for sign in unicodedata.normalize("NFD", text):
        if sign in _ACCENT_COMMANDS and spelled and spelled[-1].isalpha():
            letter = spelled.pop()
            if letter == "i" and sign != _CEDILLA:
                letter = "\\i"  # The accent takes the place of the dot.
            spelled.append(f"\\{_ACCENT_COMMANDS[sign]}{{{letter}}}")
        elif sign in _SPELLINGS:
            spelled.append(_SPELLINGS[sign])
        elif sign.isascii():
            spelled.append(sign)
        else:
            return None
    return "".join(spelled)
