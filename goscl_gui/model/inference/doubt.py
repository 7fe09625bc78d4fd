"""The notes on a table's reading that are warnings."""


class Doubt(str):
    """A note on cells that can be read in two ways. Python's callers get it as a warning."""


def reworded(note: str, text: str) -> str:
    """Return a text that includes a note, as a Doubt if the note is one."""
    return Doubt(text) if isinstance(note, Doubt) else text
