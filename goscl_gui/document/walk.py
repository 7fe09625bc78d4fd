"""What a document keeps of the Focus view."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from goscl_gui.analysis.outcomes.outcome import Outcome
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.focus.path import Path
from goscl_gui.diagram.graph import Diagram
from goscl_gui.document.lexicon import Name
from goscl_gui.document.names import concepts_named, lost_conditions
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Condition, Conditions


@dataclass(frozen=True)
class Walk:
    """The way to the focus, and the concepts that the user has pinned. It outlasts a change of view."""

    path: tuple[Condition, ...] = ()
    """The chosen conditions, in order."""
    pins: tuple[Name, ...] = ()
    successors_only: bool = False

    @cached_property
    def steps(self) -> list[Name]:
        """Each condition of the path as a name of its own."""
        return [Name.of([condition]) for condition in self.path]

    def renamed(self, rename: Callable[[Name], Name]) -> "Walk":
        """Follow an edit that has given the conditions other words."""
        path = (condition for step in self.steps for condition in rename(step))
        return replace(self, path=tuple(dict.fromkeys(path)), pins=tuple(map(rename, self.pins)))

    def focus_in(self, context: Context, earlier: Diagram | None = None) -> Focus:
        """Return the focus that it leads to. `earlier` only saves work."""
        return Focus(path_in(context, self.path), concepts_named(context, self.pins), earlier)


def path_in(context: Context, conditions: Iterable[Condition]) -> Path:
    """Make a path of those conditions that a context can express."""
    wanted = list(dict.fromkeys(conditions))
    lost = lost_conditions(context, wanted)
    return Path(context, tuple(each for each in wanted if each.column >= 0 and each not in lost))


def read_path(context: Context, having: Conditions, outcome: Outcome | None = None) -> Path:
    """Read a path as people type it. `outcome` only serves to explain an error."""
    try:
        return path_in(context, context.vocabulary.read(having))
    except InputError as error:
        if outcome is None or not str(error).startswith("There is no attribute"):
            raise
        raise InputError(f"{error} The column of the outcome, “{outcome.name}”, gives no conditions.") from None
