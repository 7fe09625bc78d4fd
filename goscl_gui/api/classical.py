"""The classical toolbox: `structure`, `reducible`, and contexts that are made from others."""

from goscl_gui.analysis.structure.reduction import Reducible, reduction_of
from goscl_gui.analysis.structure.shape import Structure, structure_of
from goscl_gui.errors import expect
from goscl_gui.model.classical import constructions
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice


def structure(lattice: Lattice) -> Structure:
    """Return a lattice's `height` and `width`, whether it is `distributive` and `modular`, and if not a `witness`.

    >>> import goscl_gui as goscl
    >>> found = structure(goscl.build(standard_scale("nominal", 3)))
    >>> found.height, found.width, found.modular, found.distributive, found.witness.shape
    (2, 3, True, False, 'diamond')
    """
    return structure_of(expect(lattice, Lattice))


def reducible(context: Context) -> list[Reducible]:
    """List the attributes and objects without which the lattice keeps its shape, each with its reason.

    >>> reducible(standard_scale("ordinal", 3))[0]
    Reducible(kind='attribute', name='x ≤ 3', reason='Every object has “x ≤ 3”.')
    """
    return list(reduction_of(expect(context, Context)))


def standard_scale(kind: str, size: int) -> Context:
    """Return the "nominal", "ordinal", "interordinal" or "contranominal" scale on the numbers 1 to `size`.

    >>> standard_scale("interordinal", 2).attributes
    ('x ≤ 1', 'x ≤ 2', 'x ≥ 1', 'x ≥ 2')
    """
    return Context.from_table(constructions.standard_scale(kind, expect(size, int)))


def complement(context: Context) -> Context:
    """Return the context in which each object has just the conditions that it lacked.

    >>> complement(standard_scale("nominal", 2)).concept(["1"]).phrases
    ['not x = 2']
    """
    return Context.from_table(constructions.complement(expect(context, Context)))


def apposition(left: Context, right: Context) -> Context:
    """Put two contexts of the same objects side by side. Every attribute keeps its scale.

    >>> apposition(standard_scale("nominal", 3), standard_scale("ordinal", 3))
    <Context of 3 objects and 6 attributes>
    """
    return constructions.apposition(expect(left, Context), expect(right, Context))


def subposition(upper: Context, lower: Context) -> Context:
    """Put one context below another with the same attributes and scales.

    >>> subposition(standard_scale("nominal", 3), standard_scale("nominal", 3))
    <Context of 6 objects and 3 attributes>
    """
    return constructions.subposition(expect(upper, Context), expect(lower, Context))


def direct_product(first: Context, second: Context) -> Context:
    """Return the context of pairs, in which (g, h) has the pair of conditions (m, n) if g has m or h has n.

    >>> direct_product(standard_scale("nominal", 2), standard_scale("ordinal", 3))
    <Context of 6 objects and 6 attributes>
    """
    return Context.from_table(constructions.direct_product(expect(first, Context), expect(second, Context)))
