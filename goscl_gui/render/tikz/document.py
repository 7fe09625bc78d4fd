"""A standalone LaTeX document with one TikZ picture, for pdflatex, lualatex and xelatex alike."""

from collections.abc import Iterator

from goscl_gui.diagram.labels.lines import LINE_HEIGHT, TEXT_SIZE
from goscl_gui.diagram.scene import RADIUS
from goscl_gui.errors import LimitError
from goscl_gui.render.export.board_sheet import BoardSheet
from goscl_gui.render.export.scene_sheet import DotSheet
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.shapes import EDGE_WIDTH, OUTLINE_WIDTH
from goscl_gui.render.tikz.concepts import board_lines, dot_lines
from goscl_gui.render.tikz.shapes import Writer

MAX_NODES = 2000
MAX_COMMANDS = 7000
"""More would exhaust TeX's memory."""

_WHITE = "#ffffff"
_STYLES = r"""\tikzset{
  sized/.style={font=\fontsize{#1}{#1}\selectfont},
  edge/.style={draw=goscl-edge, line width=%(edge)s},
  skipping edge/.style={edge, %(dashes)s},
  concept/.style={circle, draw=goscl-outline, fill=goscl-node, line width=%(outline)s, minimum size=%(diameter)s},
  halves/.style={path picture={
      \path[upper half] (path picture bounding box.west) rectangle (path picture bounding box.north east);
      \path[lower half] (path picture bounding box.west) rectangle (path picture bounding box.south east);
      \path[core] (path picture bounding box.center) circle;}},
  upper half/.style={}, lower half/.style={}, core/.style={},
  has attribute/.style={halves, upper half/.style={fill=goscl-upper-half}},
  has object/.style={halves, lower half/.style={fill=goscl-lower-half}},
  with core/.style 2 args={halves, core/.style={fill=#1, radius=#2}},
  any label/.style={font=\fontsize{%(text)s}{%(line)s}\selectfont, fill=goscl-paper, fill opacity=0.85, text opacity=1},
  attribute label/.style={any label, text=goscl-attribute},
  object label/.style={any label, text=goscl-object, execute at begin node=\itshape},
  count label/.style={any label, text=goscl-object},
  outcome label/.style={count label},
  leader/.style={draw=goscl-note, line width=%(leader)s},
}"""
_LEADER_WIDTH = 0.6


def tikz_lines(sheet: Sheet, zoom: float = 1) -> Iterator[str]:
    """Yield the colours and styles, and then a named node for each concept, with edges and labels that refer to it."""
    if sheet.node_count > MAX_NODES:
        raise LimitError(
            f"TeX can hold a diagram of {MAX_NODES:,} concepts, not {sheet.node_count:,}. "
            "Export a PDF and include that."
        )
    writer = Writer(sheet.ink, zoom, sheet.has_maths)
    assert isinstance(sheet, DotSheet | BoardSheet)
    body = list(dot_lines(sheet, writer) if isinstance(sheet, DotSheet) else board_lines(sheet, writer))
    if len(body) > MAX_COMMANDS:
        raise LimitError(
            f"TeX can hold {MAX_COMMANDS:,} nodes, lines and labels, not {len(body):,}. Export a PDF and include that."
        )
    footer = [writer.command(shape) for shape in sheet.footer]

    yield f"% {sheet.caption}"
    yield "% Compile this file, or copy the tikzpicture into a document that loads tikz, whose font it then takes."
    yield "% The concepts are the nodes c1, c2, ...; a node that is moved takes its edges and labels along."
    yield r"\documentclass{standalone}"
    yield r"\usepackage[T1]{fontenc}"
    yield r"\usepackage{lmodern}"
    yield r"\usepackage{amssymb}"
    yield r"\usepackage{tikz}"
    yield r"\begin{document}"
    yield r"\begin{tikzpicture}[x=1mm, y=1mm, inner sep=0pt, outer sep=0pt]"
    yield from writer.colour_definitions()
    yield _STYLES % {
        "edge": writer.points(EDGE_WIDTH),
        "dashes": writer.dashes(EDGE_WIDTH),
        "outline": writer.points(OUTLINE_WIDTH),
        "diameter": writer.points(2 * RADIUS),
        "text": writer.points(TEXT_SIZE),
        "line": writer.points(LINE_HEIGHT),
        "leader": writer.points(_LEADER_WIDTH),
    }
    paper = r"\path" if sheet.ink.paper == _WHITE else r"\fill[goscl-paper]"
    yield f"{paper} (0,0) rectangle {writer.at(sheet.width, sheet.height)};"
    yield from body
    if footer:
        yield "% Title, legend and caption"
        yield from footer
    yield r"\end{tikzpicture}"
    yield r"\end{document}"
