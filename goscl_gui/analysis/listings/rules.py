"""Rules as rows."""

import numpy as np

from goscl_gui.analysis.implications.rules import COLUMNS, Rules
from goscl_gui.analysis.listings.outcome_cells import with_outcome
from goscl_gui.analysis.listings.paper import numbered_rules
from goscl_gui.analysis.outcomes.outcome import Figures, Outcome
from goscl_gui.sources.list_files import Listing, rounded


def group_figures(rules: Rules, outcome: Outcome) -> Figures:
    """Work out an outcome among the objects that have the premise, for each stored rule."""
    premises = rules.sides.take(np.arange(0, rules.sides.height, 2))
    return outcome.of_intents(rules.context.incidence, premises)


def rule_listing(rules: Rules, figures: Figures | None) -> Listing:
    """List rules in their order, with their `group_figures` if there is an outcome."""
    rows = ([rounded(cell) if isinstance(cell, float) else cell for cell in row] for row in rules.rows())
    in_order = None if figures is None else figures.take(rules.order)
    listing = with_outcome(Listing(COLUMNS, rows), in_order)
    return listing._replace(in_print=lambda: with_outcome(numbered_rules(rules), in_order))
