"""What hovering says."""

from goscl_gui.diagram.contents import Listing
from goscl_gui.diagram.labels.lines import ATTRIBUTE, COUNT, one_line
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.shades import SUPPORT_TITLE
from goscl_gui.document.edits.visible_concepts import NEIGHBOURS_AT_A_TIME
from goscl_gui.gui.widgets.glossary import as_header, glossed
from goscl_gui.render.screen.controls import Control
from goscl_gui.wording import counted, counted_as, cut_short, percent

_MOST_NAMES = 16
_MOST_LETTERS = 400


def node_tip(subject: Subject, node: int) -> str:
    """Give the whole intent and extent, of which reduced labels show only a part."""
    contents = subject.contents
    noun = subject.style.noun
    support = int(subject.diagram.supports[node])
    objects = len(subject.diagram.context.objects)
    lines = [f"{support:,} of {counted_as(objects, noun)} ({percent(support / max(objects, 1))})"]
    if subject.figures is not None:
        lines.append(subject.figures.sentence(node))
    for shading in dict.fromkeys((subject.colour, subject.size)):
        if shading is not None and shading.title != SUPPORT_TITLE and shading.values[node] == shading.values[node]:
            lines.append(f"{shading.title}: {shading.write(shading.values[node])}")
    lines += ["", "Conditions:", *(f"  {name}" for name in _names(contents.conditions(node, True)) or ["none"])]
    lines += ["", f"{as_header(noun)}:", f"  {', '.join(_names(contents.objects(node, True))) or 'none'}"]
    return glossed("\n".join(lines))


def label_tip(subject: Subject, label: Label) -> str:
    """Return the tooltip of a label: all that it stands for."""
    contents = subject.contents
    full = subject.style.labels == "full"
    if label.kind == COUNT or (label.lines[0].is_figure and label.lines[-1].is_figure):
        return counted_as(int(contents.diagram.supports[label.node]), subject.style.noun)
    full |= label.lines[0].is_figure or (label.lines[0].is_note and not contents.diagram.is_whole)
    listed = contents.conditions if label.kind == ATTRIBUTE else contents.objects
    listing = listed(label.node, full)
    text = "\n".join(_names(listing, len(listing.names)))
    return glossed(text) if label.kind == ATTRIBUTE else text


def control_tip(control: Control) -> str:
    """Return the tooltip that says what a click on a node's control does."""
    if not control.hidden:
        return f"Hide all {'below' if control.downwards else 'above'} this concept"
    hidden = counted(control.hidden, f"more {'specific' if control.downwards else 'general'} neighbour")
    some = f"the largest {NEIGHBOURS_AT_A_TIME} of " if control.hidden > NEIGHBOURS_AT_A_TIME else ""
    return f"Show {some}{hidden}"


def _names(listing: Listing, most: int = _MOST_NAMES) -> list[str]:
    names = [one_line(cut_short(name, _MOST_LETTERS)) for name in listing.names[:most]]
    if listing.total > len(names):
        return [*names, f"+{listing.total - len(names):,} more"]
    return names
