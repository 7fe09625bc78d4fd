"""`latex`."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from goscl_gui.analysis.implications.rules import Rule, Rules
from goscl_gui.analysis.listings.paper import numbered_concepts, numbered_in_lattice, numbered_rules
from goscl_gui.errors import InputError
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.sources.formats.latex import MOST_ROWS, cross_table_document, list_document
from goscl_gui.sources.list_files import Listing
from goscl_gui.sources.target import CrossTable


def latex(source: Context | Lattice | Iterable[Concept] | Iterable[Rule], maths: bool = False) -> str:
    r"""Return a LaTeX document with a context's cross table, a numbered list of concepts, or a list of rules.

    Concepts have the numbers that `draw` gives them. With `maths`, what stands between dollar signs is a formula.

    >>> import goscl_gui as goscl
    >>> r" & 1, 4 & balloon, high \\" in goscl.latex(goscl.build(goscl.load("sample:panels")))
    True
    """
    if isinstance(source, Context):
        words = source.vocabulary
        conditions = [words.phrase(words.condition(bit)) for bit in range(source.incidence.width)]
        return cross_table_document(CrossTable(source.objects, conditions, source.incidence), maths)
    listing = _listing(source)
    return list_document(listing.header, listing.rows, maths)


def _listing(source: object) -> Listing:
    if isinstance(source, Lattice):
        return numbered_in_lattice(source, np.arange(len(source), dtype=np.int32), None)
    if isinstance(source, Rules):
        return numbered_rules(source)
    items: list[Any] = list(islice(source, MOST_ROWS + 1)) if isinstance(source, Iterable) else [source]
    if all(isinstance(item, Concept) for item in items):
        return numbered_concepts(items)
    if all(isinstance(item, Rule) for item in items):
        return numbered_rules(items)
    raise InputError(f"latex needs a context, a lattice, concepts or rules, not a {type(source).__name__}.")
