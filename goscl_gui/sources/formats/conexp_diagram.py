"""The places of the concepts in the diagrams that ConExp saves with a context."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from goscl_gui.sources.source import Places

_LATTICE = ["ConceptualSystem", "Lattices", "Lattice"]
_FIGURE = "LineDiagram/ConceptFigures/LineDiagramFigure"
_MASKS = ("AttributeMask", "ObjectMask")
"""A lattice with one of these is that of a part of the context."""
_FARTHEST = 1e6


class _Figure:
    def __init__(self) -> None:
        self.identifiers: list[str] = []
        self.place: tuple[float, float] | None = None


class SavedDiagrams:
    """Collects the concepts' figures from the parser's events. A figure that makes no sense is passed over."""

    def __init__(self) -> None:
        self._lattices: list[list[_Figure]] = []
        self._masked: set[int] = set()

    def start(self, path: Sequence[str], keys: Mapping[str, str]) -> None:
        """Take note of the element at the end of a path."""
        if path[: len(_LATTICE)] != _LATTICE:
            return
        inside = "/".join(path[len(_LATTICE) :])
        if not inside:
            self._lattices.append([])
        figures = self._lattices[-1]
        if inside in _MASKS:
            self._masked.add(len(self._lattices) - 1)
        elif inside == _FIGURE:
            figures.append(_Figure())
        elif inside == f"{_FIGURE}/Intent/HasAttribute":
            figures[-1].identifiers.append(keys.get("AttributeIdentifier", "").strip())
        elif inside == f"{_FIGURE}/FigureCooords/Point2D":  # So ConExp spells it.
            with suppress(KeyError, ValueError):
                x = float(keys["x"])
                y = float(keys["y"])
                if abs(x) <= _FARTHEST and abs(y) <= _FARTHEST:
                    figures[-1].place = (x, y)

    def places(self, place_of_id: Mapping[str, int]) -> Places:
        """Return the first diagram of the whole context, given the place of the attribute with each identifier."""
        whole = (figures for number, figures in enumerate(self._lattices) if figures and number not in self._masked)
        return {
            frozenset(place_of_id[identifier] for identifier in figure.identifiers): figure.place
            for figure in next(whole, [])
            if figure.place is not None and all(identifier in place_of_id for identifier in figure.identifiers)
        }
