"""Cross tables and lists as LaTeX documents, whose one table can be copied into a paper."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import sqrt

from goscl_gui.errors import InputError, LimitError
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.target import CrossTable, Target
from goscl_gui.tex_text import in_unicode_tex

MOST_ROWS = 5000
MOST_CROSS_ROWS = 400
MOST_CROSS_COLUMNS = 100
MOST_CROSS_CELLS = 12_000
"""A cross table stays on one page, which TeX cannot make much larger."""

_MOST_UPRIGHT_LETTERS = 2
_LONGEST_CELL = 1500
"""A row of a table cannot run over two pages."""
_LETTERS_ON_A_PAGE = 100
"""In a line of an upright page."""
_LEAST_WRAPPED_LETTERS = 18
_LETTERS_BETWEEN_COLUMNS = 3
_EM_PER_LETTER = 0.52
_LATIN_FONTS = r"\usepackage[T1]{fontenc}\usepackage{lmodern}"
_ANY_FONTS = rf"\usepackage{{iftex}}\iftutex\usepackage{{fontspec}}\else{_LATIN_FONTS}\fi"
_OTHER_SCRIPTS = "Some names have signs that pdflatex lacks. Use lualatex, and \\setmainfont with a font that has them."


def read_latex(source: Source) -> Cells:
    """Refuse: a document is no table to read."""
    raise InputError("LaTeX is only written. Open the table that it was made from.")


def write_latex(target: Target, has_maths: bool = False) -> None:
    """Write the cross table of a table's conditions."""
    text = cross_table_document(target.scaled(), has_maths)
    if not text.isascii():
        target.notes.append(_OTHER_SCRIPTS)
    with target.text_file() as file:
        file.write(text)


def cross_table_document(table: CrossTable, has_maths: bool = False) -> str:
    """Set a cross table, with its headers turned unless all are short."""
    objects, attributes, crosses = table
    if len(objects) > MOST_CROSS_ROWS or len(attributes) > MOST_CROSS_COLUMNS:
        raise LimitError(
            f"A cross table in LaTeX can have {MOST_CROSS_ROWS} objects and {MOST_CROSS_COLUMNS} conditions, "
            f"not {len(objects):,} and {len(attributes):,}. Take a part of the table."
        )
    if len(objects) * len(attributes) > MOST_CROSS_CELLS:
        raise LimitError(f"TeX can hold a cross table of {MOST_CROSS_CELLS:,} cells. Take a part of the table.")
    headers = [in_unicode_tex(name, has_maths) for name in attributes]
    if any(len(name) > _MOST_UPRIGHT_LETTERS for name in attributes):
        headers = [rf"\rotatebox{{90}}{{{header}\ }}" for header in headers]
    lines = [rf"\begin{{tabular}}{{|l||{'c|' * len(attributes)}}}", r"\hline", _row(["", *headers]), r"\hline\hline"]
    for g, name in enumerate(objects):
        own = set(crosses.row(g).tolist())
        marks = [r"$\times$" if m in own else "" for m in range(len(attributes))]
        lines.append(_row([in_unicode_tex(name, has_maths), *marks]) + r" \hline")
    lines.append(r"\end{tabular}")
    return _document([r"\documentclass[border=2pt]{standalone}"], "graphicx", lines)


def list_document(header: Sequence[str], rows: Iterable[Sequence[object]], has_maths: bool = False) -> str:
    """Set a list as a table that runs over pages. Numbers stand to the right, and long texts wrap."""
    listed = list(islice(rows, MOST_ROWS + 1))
    check_rows(len(listed))
    texts = [[_text(cell) for cell in row] for row in listed]
    lengths = [max([len(title), *(len(row[m]) for row in texts)]) for m, title in enumerate(header)]
    is_text = [any(isinstance(row[m], str) for row in listed) for m in range(len(header))]
    least = sum(min(length, _LEAST_WRAPPED_LETTERS) + _LETTERS_BETWEEN_COLUMNS for length in lengths)
    paper = "a4paper, margin=15mm, landscape" if least > _LETTERS_ON_A_PAGE else "a4paper, margin=15mm"
    lines = [
        rf"\begin{{longtable}}{{{''.join(_columns(lengths, is_text))}}}",
        r"\toprule",
        _row(in_unicode_tex(title[:1].upper() + title[1:], has_maths) for title in header),
        r"\midrule \endhead",
        r"\bottomrule \endfoot",
        *(_row(in_unicode_tex(text, has_maths) for text in row) for row in texts),
        r"\end{longtable}",
    ]
    start = [r"\documentclass{article}", rf"\usepackage[{paper}]{{geometry}}"]
    return _document(start, "array, booktabs, longtable", lines)


def check_rows(count: int) -> None:
    """Refuse a list that is too long for a paper."""
    if count > MOST_ROWS:
        raise LimitError(f"A list in LaTeX can have {MOST_ROWS:,} rows. Take fewer, or raise the minimum support.")


def _columns(lengths: Sequence[int], is_text: Sequence[bool]) -> Iterator[str]:
    """Yield the type of each column. Those of long texts share what the others leave of the line."""
    is_wrapped = [text and length > _LEAST_WRAPPED_LETTERS for length, text in zip(lengths, is_text, strict=True)]
    fixed = sum(length for length, wraps in zip(lengths, is_wrapped, strict=True) if not wraps)
    taken = _EM_PER_LETTER * (fixed + _LETTERS_BETWEEN_COLUMNS * len(lengths))
    weights = sum(sqrt(length) for length, wraps in zip(lengths, is_wrapped, strict=True) if wraps)
    for length, text, wraps in zip(lengths, is_text, is_wrapped, strict=True):
        if wraps:
            percent = int(100 * sqrt(length) / weights)
            yield rf">{{\raggedright\arraybackslash}}p{{\dimexpr(\linewidth-{taken:.0f}em)*{percent}/100\relax}}"
        else:
            yield "l" if text else "r"


def _text(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return cell if len(cell) <= _LONGEST_CELL else f"{cell[:_LONGEST_CELL]}…"
    return str(cell).removesuffix(".0").replace("-", "−")


def _row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _document(start: Sequence[str], packages: str, table: Sequence[str]) -> str:
    comments = [f"% Compile this file twice, or copy the table into a document that loads {packages}."]
    fonts = _LATIN_FONTS
    if not all(line.isascii() for line in table):
        fonts = _ANY_FONTS
        comments.append(f"% {_OTHER_SCRIPTS}")
    preamble = [*comments, *start, fonts, rf"\usepackage{{amssymb, {packages}}}"]
    return "\n".join([*preamble, r"\begin{document}", *table, r"\end{document}", ""])
