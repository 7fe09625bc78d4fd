"""Random tables of levels, as in the experiments of Butka, Pócs and Pócsová."""

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.inference.matrices import table_from_matrix
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.crosses import incidence_of_keys

MAX_VALUES = 1000


def random_cells(
    objects: int,
    attributes: int,
    sparseness: float,
    values: int = 5,
    seed: int | None = None,
) -> tuple[Incidence, Indices]:
    """Return the places and levels of the non-zero cells of a random table, in time that grows with their number.

    A cell is 0 with probability `sparseness`, and otherwise uniform on 1 to `values` − 1.
    """
    if objects < 1 or attributes < 1:
        raise InputError("A random table needs at least one object and one attribute.")
    if not 0 <= sparseness <= 1:
        raise InputError(f"The sparseness is {sparseness}, but is the share of zeros. Give a number from 0 to 1.")
    if not 2 <= values <= MAX_VALUES:
        raise InputError(f"A scale cannot have {values:,} values. Give a number from 2 to {MAX_VALUES:,}.")
    if seed is not None and seed < 0:
        raise InputError(f"The seed is {seed}. Give a whole number from 0 up.")
    check_shape(objects, attributes)
    size = objects * attributes
    density = 1 - sparseness
    check_marks(attributes * (values - 1), round(size * density * values / 2))
    random = np.random.default_rng(seed)
    blocks = [np.empty(0, np.int64)]
    last = -1
    while density and last < size:
        checkpoint()
        # The distance from one non-zero cell to the next is geometric.
        gaps = random.geometric(density, min(1 << 18, int(size * density) + 16))
        keys = last + np.cumsum(np.minimum(gaps, size + 1))
        blocks.append(keys[keys < size])
        last = int(keys[-1])
    cells = incidence_of_keys(np.concatenate(blocks), objects, attributes)
    return cells, random.integers(1, values, len(cells.bits), np.int32)


def describe_random_table(objects: int, attributes: int, sparseness: float, values: int) -> str:
    """Say what a random table will hold.

    >>> describe_random_table(100, 6, 0.9, 5)
    'About 60 of the 600 cells get a level from 1 to 4, and the others are 0.'
    """
    filling = "a cross" if values == 2 else f"a level from 1 to {values - 1}, and the others are 0"
    return f"About {objects * attributes * (1 - sparseness):,.0f} of the {objects * attributes:,} cells get {filling}."


def generate_table(
    objects: int,
    attributes: int,
    sparseness: float,
    values: int = 5,
    seed: int | None = None,
) -> Table:
    """Make a random table whose attributes a1, a2, … all have the scale 0 to `values` − 1, or are binary."""
    cells, levels = random_cells(objects, attributes, sparseness, values, seed)
    names = [f"a{m + 1}" for m in range(attributes)]
    if values == 2:
        return Table.from_crosses(cells, None, names)
    return table_from_matrix(cells, levels, None, names, Ordinal(tuple(range(values))))
