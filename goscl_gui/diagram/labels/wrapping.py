"""A long name on several lines."""

from goscl_gui.diagram.labels.lines import Line, Measure, one_line, shortened


def wrapped(name: str, kind: str, width: float, measure: Measure, most_lines: int = 2) -> list[Line]:
    """Break a name at its spaces into lines of a width. The last line is shortened to hold what is left.

    >>> [line.text for line in wrapped("body mass ≥ 4000", "attribute", 11, lambda text, kind: len(text))]
    ['body mass', '≥ 4000']
    """
    lines: list[Line] = []
    rest = one_line(name)
    while len(lines) < most_lines - 1:
        end = _break(rest, kind, width, measure)
        if end == len(rest):
            break
        lines.append(shortened(rest[:end], kind, width, measure))
        rest = rest[end:].lstrip()
    return [*lines, shortened(rest, kind, width, measure)]


def halves(text: str) -> list[str]:
    """Break a text at the space that leaves its longer line shortest. A sign stays with its value.

    >>> halves("needs water to live"), halves("mass ≥ 4000"), halves("Erdnussbutter")
    (['needs water', 'to live'], ['mass', '≥ 4000'], ['Erdnussbutter'])
    """
    spaces = [place for place, letter in enumerate(text) if letter == " " and text[place - 1] not in "=≥≤<>+"]
    if not spaces:
        return [text]
    middle = min(spaces, key=lambda place: max(place, len(text) - place - 1))
    return [text[:middle], text[middle + 1 :]]


def _break(text: str, kind: str, width: float, measure: Measure) -> int:
    """Return how many letters go on the first line. A sign stays with its value, and a long word is broken."""
    fitting = 1
    too_many = min(len(text), int(width)) + 1
    while too_many - fitting > 1:
        middle = (fitting + too_many) // 2
        if measure(text[:middle], kind) <= width:
            fitting = middle
        else:
            too_many = middle
    if fitting >= len(text):
        return len(text)
    space = text.rfind(" ", 0, fitting + 1)
    if space > 0:
        return len(text[:space].rstrip("=≥≤<> ")) or space
    return max(text.rfind(joint, 0, fitting) for joint in "-_/") + 1 or fitting
