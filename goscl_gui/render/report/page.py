"""A sheet and its report as one page of HTML, which loads nothing. All of the user's text goes through `xml_text`."""

import json
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from string import Template

from goscl_gui import __version__
from goscl_gui.analysis.findings.results import Finding, Findings
from goscl_gui.document.outputs.report import Noted, ReportText
from goscl_gui.model.concept import Concept
from goscl_gui.model.texts import picked
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.export.svg import svg_lines
from goscl_gui.render.ink import Ink
from goscl_gui.render.outcome_colours import finding_colour
from goscl_gui.render.report.figure import figure_data
from goscl_gui.wording import all_of, counted, counted_as, listing
from goscl_gui.xml_text import xml_text

_HINT = (
    "Each node is a group, and lines lead down to its parts. "
    "Point at one for details, or click it to light up all above and below it."
)
_MOST_NAMES = 5000
_LEAST_ZOOM = 0.65
"""A wider figure scrolls, since its text would become too small."""


def html_lines(sheet: Sheet, zoom: float = 1) -> Iterator[str]:
    """Yield the page of a sheet whose `report` is set."""
    report = sheet.report
    assert report is not None
    script = _asset("report.js")
    # The browser itself refuses any other script, and anything from the network.
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield _element("title", report.title)
    yield f"<style>{_style(sheet.ink)}</style>\n</head>\n<body>"
    yield _element("h1", report.title)
    yield _element("p", _lead(report), "note")
    nodes = {concept: node for node, concept in enumerate(sheet.concepts)}
    yield from _findings(report, nodes, sheet.ink)
    yield from _figure(sheet)
    yield from _bookmarks(report, nodes)
    yield from _reading(report)
    yield _element("footer", f"Made with goscl-gui {__version__}", "note")
    data = json.dumps(figure_data(sheet, report.findings, report.noun), separators=(",", ":")).replace("<", "\\u003c")
    yield f'<script id="data" type="application/json">{data}</script>'
    yield f"<script>{script}</script>\n</body>\n</html>"


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _style(ink: Ink) -> str:
    colours = {"paper": ink.paper, "text": ink.object, "note": ink.note, "accent": ink.accent}
    return Template(_asset("report.css")).substitute(
        colours, rule=ink.faded(ink.edge, 0.3), tint=ink.faded(ink.edge, 0.1)
    )


def _element(tag: str, text: str, kind: str = "") -> str:
    opening = f'{tag} class="{kind}"' if kind else tag
    return f"<{opening}>{xml_text(text)}</{tag}>"


def _lead(report: ReportText) -> str:
    context = report.findings.within.context
    outcome = report.findings.outcome
    lead = f"{counted_as(len(context.objects), report.noun)}."
    return lead if outcome is None else f"{lead} {outcome.title}: {outcome.overall.text()}."


def _figure(sheet: Sheet) -> Iterator[str]:
    yield "<h2>Figure</h2>"
    yield _element("p", _HINT, "note")
    yield f'<figure style="--least: {sheet.width * _LEAST_ZOOM:.0f}px; --natural: {sheet.width:.0f}px">'
    yield from svg_lines(sheet, with_title=False)
    yield '</figure>\n<div id="tip" role="tooltip" hidden></div>'


def _findings(report: ReportText, nodes: dict[Concept, int], ink: Ink) -> Iterator[str]:
    findings = report.findings
    yield _element("h2", "Findings" if findings.heading == report.title else findings.heading)
    if findings:
        yield '<table class="findings"><tr><th></th><th>Group</th>'
        yield _element("th", findings.size_title, "number")
        yield _element("th", findings.value_title, "number")
        yield '<th colspan="2">95% interval</th></tr>'
        for number, finding in enumerate(findings, 1):
            yield f"<tr{_link(finding.concept, nodes)}>{_element('td', str(number), 'note')}<td>"
            yield _element("b", finding.name) + _element("p", finding.sentence)
            yield from _similar(findings, finding)
            yield from _names(report, finding.concept)
            yield f"</td>{_element('td', f'{finding.support:,}', 'number')}"
            yield _element("td", findings.figure_text(finding), "number figure")
            yield f"<td>{_interval_bar(findings, finding, ink)}</td>"
            yield f"{_element('td', findings.interval_text(finding), 'number note')}</tr>"
        yield "</table>"
        upright = "what chance would give" if findings.outcome is None else "the figure among all"
        yield _element("p", f"{findings.remark} The upright line marks {upright}.", "note")
    else:
        yield _element("p", findings.remark)


def _link(concept: Concept, nodes: dict[Concept, int]) -> str:
    return f' data-node="{nodes[concept]}" tabindex="0"' if concept in nodes else ""


def _similar(findings: Findings, finding: Finding) -> Iterator[str]:
    if finding.similar:
        yield f"<details>{_element('summary', counted(len(finding.similar), 'similar group'))}"
        yield from (_element("p", other.sentence) for other in finding.similar)
        yield "</details>"


def _names(report: ReportText, concept: Concept) -> Iterator[str]:
    if report.with_names and concept.support:
        first = picked(concept.context.objects, concept.rows[:_MOST_NAMES])
        names = listing(first, _MOST_NAMES, concept.support)
        yield f"<details>{_element('summary', 'Names')}{_element('p', names)}</details>"


def _interval_bar(findings: Findings, finding: Finding, ink: Ink) -> str:
    """Draw the interval as a line, the value as a dot and the baseline as an upright line."""
    baseline, low, value, high = (f"{100 * place:.1f}%" for place in findings.places_on_axis(finding))
    colour = finding_colour(ink, findings, finding)
    return (
        f'<svg class="interval" aria-hidden="true"><line x2="100%" y1="50%" y2="50%" class="axis"/>'
        f'<line x1="{baseline}" x2="{baseline}" y2="100%" class="baseline"/>'
        f'<line x1="{low}" x2="{high}" y1="50%" y2="50%" stroke="{colour}" stroke-width="3"/>'
        f'<circle cx="{value}" cy="50%" r="4" fill="{colour}"/></svg>'
    )


def _bookmarks(report: ReportText, nodes: dict[Concept, int]) -> Iterator[str]:
    if report.bookmarks:
        yield "<h2>Notes</h2>"
    for noted in report.bookmarks:
        yield f'<div class="bookmark"{_link(noted.concept, nodes)}>{_element("h3", noted.bookmark.title)}'
        yield _element("p", _about(report, noted), "note")
        yield _element("p", noted.bookmark.note, "written")
        yield from _names(report, noted.concept)
        yield "</div>"


def _about(report: ReportText, noted: Noted) -> str:
    outcome = report.findings.outcome
    about = counted_as(noted.concept.support, report.noun)
    if noted.where:
        about += f" with {all_of(noted.where)}"
    if outcome is None or not noted.concept.support:
        return f"{about}."
    return f"{about}. {outcome.title}: {outcome.of_concepts([noted.concept]).text()}."


def _reading(report: ReportText) -> Iterator[str]:
    yield "<h2>How the table was read</h2>"
    yield from (_element("p", sentence) for sentence in report.reading)
    if report.columns:
        yield '<table><tr><th>Column</th><th>Read as</th><th>Values or cuts</th><th class="number">Missing</th></tr>'
        for column in report.columns:
            texts = "".join(_element("td", text) for text in (column.name, column.role, column.details))
            yield f"<tr>{texts}{_element('td', f'{column.missing:,}' if column.missing else '', 'number')}</tr>"
        yield "</table>"
