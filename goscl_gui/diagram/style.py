"""How a diagram is drawn. The command's help reads this, so it imports nothing heavy."""

from dataclasses import dataclass
from typing import Literal, get_args

from goscl_gui.errors import InputError
from goscl_gui.wording import OBJECTS

LabelMode = Literal["auto", "reduced", "full", "counts", "none"]
LABEL_MODES = get_args(LabelMode)
MOST_LINES = 40
"""The most names that a label can list."""
LONGEST_TITLE = 300
LONGEST_NOUN = 40
SUPPORT = "support"
"""The key for showing each concept's number of objects by colour or size."""


@dataclass(frozen=True)
class Style:
    """The user's choices of looks. Every field is a JSON scalar with a default, so that a project file can hold it."""

    layout: str = "auto"
    labels: str = "auto"
    """With "auto" there are cards for a part of a lattice, and otherwise reduced labels."""
    lines: int = 6
    """The most names that a label lists before it counts the rest."""
    colour: str = ""
    """What the nodes' colour shows: nothing, SUPPORT, or a key that `quantities.key_of` made."""
    size: str = ""
    """What the nodes' size shows, likewise."""
    empty_bottom: bool = True
    """Whether a whole lattice shows a bottom that has no objects."""
    title: str = ""
    """What stands above an export."""
    noun: str = OBJECTS
    """What the objects are called, in the plural: "passengers"."""
    numbers: bool = False
    """Whether each node shows the number that it has in the list of concepts."""
    maths: bool = False
    """Whether LaTeX sets what stands between dollar signs in names as a formula."""

    @property
    def allows_cards(self) -> bool:
        """Whether nothing is asked for that only dots can show."""
        return self.labels == "auto" and self.layout == "auto" and not self.size and not self.numbers

    def __post_init__(self) -> None:
        if self.labels not in LABEL_MODES:
            raise InputError(f"There are no labels “{self.labels}”. Choose from {', '.join(LABEL_MODES)}.")
        if not 1 <= self.lines <= MOST_LINES:
            raise InputError(f"A label can list from 1 to {MOST_LINES} names, not {self.lines}.")
        if len(self.title) > LONGEST_TITLE:
            raise InputError(f"A title can have {LONGEST_TITLE} characters, not {len(self.title):,}.")
        if not 1 <= len(self.noun.strip()) <= LONGEST_NOUN:
            raise InputError(f"The word for the objects must have from 1 to {LONGEST_NOUN} characters.")
