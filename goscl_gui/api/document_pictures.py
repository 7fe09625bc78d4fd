"""Drawing an opened document, for the command and for the window's report."""

from pathlib import Path

from goscl_gui.analysis.listings.paper import numbered_concepts
from goscl_gui.api.subjects import on_sheet
from goscl_gui.api.view_options import changed_view, kind_asked, nested_asked, shaded_instead
from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.diagram.focus.lanes import Refinements
from goscl_gui.diagram.quantities import read_key
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.views.view import FINDINGS, View
from goscl_gui.document.edits.appearance import restyle, subject_of, with_words
from goscl_gui.document.edits.focus import focus_on
from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.edits.question import ask, changed_question
from goscl_gui.document.open_document import Opened
from goscl_gui.document.outputs.report import report_on_document
from goscl_gui.document.shown import Shown, context_of, settle
from goscl_gui.document.walk import read_path
from goscl_gui.render.export.page import Page
from goscl_gui.render.export.registry import export, format_of
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.focus.picture import FocusSubject
from goscl_gui.render.ink import ink_named
from goscl_gui.sources.list_files import write_list


def draw_opened(
    opened: Opened,
    path: Path,
    page: Page,
    theme: str = "light",
    *,
    view: str | None = None,
    having: list[str] | None = None,
    outer: list[str] | None = None,
    inner: list[str] | None = None,
    min_support: str | None = None,
    count: int | None = None,
    layout: str | None = None,
    labels: str | None = None,
    lines: int | None = None,
    empty_bottom: bool | None = None,
    outcome: str | None = None,
    colour: str | None = None,
    size: str | None = None,
    title: str | None = None,
    objects: str | None = None,
    names: bool = False,
    numbers: bool | None = None,
    concept_list: Path | None = None,
    maths: bool | None = None,
    earlier: Shown | None = None,
) -> Sheet:
    """Draw a document as it stands, but for those options of `draw` that are not None. `earlier` only saves work."""
    document = with_words(opened.document, title, objects)
    ink = ink_named(theme)
    if outcome is not None:
        document = with_typed_outcome(document, outcome)
    lattice = opened.lattice if document.has_context_of(opened.document) else None
    for role, text in (("colour", colour), ("size", size)):
        if text is not None:
            document = restyle(document, **{role: read_key(document.table, text)})
    if layout is not None:
        document = document.laid_out(layout)
    if concept_list is not None:
        numbers = True
    looks = {"labels": labels, "lines": lines, "empty_bottom": empty_bottom, "numbers": numbers, "maths": maths}
    document = restyle(document, **{field: value for field, value in looks.items() if value is not None})

    shows_findings = (view or document.view.kind) == FINDINGS
    if shows_findings and (having or min_support or count):
        question = changed_question(document.question, context_of(document), None, count, min_support, having)
        document = ask(document, question)
    wanted = View(FINDINGS) if shows_findings else changed_view(document, kind_asked(view, having), min_support, count)
    if outer or inner:
        has_own_view = view or having or min_support or count
        wanted = nested_asked(context_of(document), wanted if has_own_view else View(), outer or None, inner or None)
    if wanted == document.view:
        shown = settle(document, earlier, lattice)
    else:
        shown = settle(document.viewing(wanted), earlier, may_fall_back=False)
    if having and not shows_findings:
        shown = settle(focus_on(shown.document, read_path(shown.context, having, shown.outcome).conditions), shown)
    if shown.focus is not None and (colour or size or numbers):
        shown = settle(shown.document.viewing(shaded_instead(wanted)), shown, lattice)
    subject: Subject | FocusSubject
    if shown.focus is None:
        subject = subject_of(shown)
    else:
        folds = Folds(successors_only=document.walk.successors_only)
        subject = FocusSubject(Refinements(shown.focus, shown.outcome), folds, document.style)
    with on_sheet(subject, shown.document.view, lattice, ink, page.sheet_width) as sheet:
        if format_of(path).is_report:
            sheet.report = report_on_document(shown, opened.title, names)
        sheet.has_maths = document.style.maths
        export(sheet, path, page)
    if concept_list is not None:
        write_list(concept_list, numbered_concepts(sheet.concepts, shown.outcome), has_maths=document.style.maths)
    return sheet
