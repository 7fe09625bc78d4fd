"""The tables that ship with the program."""

from dataclasses import dataclass
from pathlib import Path

from goscl_gui.bundled import bundled
from goscl_gui.errors import InputError

PREFIX = "sample:"


@dataclass(frozen=True)
class Sample:
    """A table that comes with the program."""

    name: str
    title: str
    description: str
    suffix: str
    outcome: str = ""
    """The outcome that it opens with, if any."""
    noun: str = ""
    """What its objects are called, if they have a word of their own."""

    @property
    def source(self) -> str:
        """What to open it by."""
        return PREFIX + self.name

    @property
    def path(self) -> Path:
        return bundled("sample_data") / f"{self.name}{self.suffix}"

    @property
    def schema(self) -> Path | None:
        path = self.path.with_suffix(".toml")
        return path if path.is_file() else None

    def picture(self, dark: bool) -> Path:
        """Return the small picture of its first view."""
        return bundled("sample_data") / "pictures" / f"{self.name}-{'dark' if dark else 'light'}.png"


SAMPLES = (
    Sample("gym", "Gym members", "Who leaves, and why? 600 made-up members.", ".csv", "Left", "members"),
    Sample("panels", "Comic panels", "Five panels: the lattice to learn on.", ".cxt"),
    Sample("solar-system", "Solar system", "Sixteen planets and moons, with seven kinds of scale.", ".csv"),
    Sample("quadrilaterals", "Quadrilaterals", "Why every square is a rhombus, and what else follows.", ".csv"),
    Sample("instruments", "Instruments", "Nine instruments that fit no single family tree.", ".csv"),
    Sample("sparse", "Sparse table", "1,000 random rows of levels 0 to 4, with 98% zeros.", ".mtx"),
    Sample("huge", "Huge lattice", "A small random table with millions of concepts, to browse.", ".cxt"),
)


def sample_named(name: str) -> Sample:
    """Return the sample of this name, or raise InputError."""
    for sample in SAMPLES:
        if sample.name == name:
            return sample
    raise InputError(f"There is no sample “{name}”. There are: {', '.join(sample.source for sample in SAMPLES)}.")
