"""The notes that warn."""


class Doubt(str):
    """A note on cells that can be read in two ways."""
