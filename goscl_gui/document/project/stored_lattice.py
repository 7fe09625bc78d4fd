"""The built lattice's part of a project file. It only saves time, so a project is whole without it."""

import hashlib
from bisect import bisect_left
from typing import Any

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.document.project.archive import Reader, Writer, require, typed
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.kernels.search.tree_check import is_search_tree
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

_TREE = ("depths", "generators", "supports")
_COSTLY_CONCEPTS = 500_000
_COSTLY_SECONDS = 1
_SPOT_CHECKS = 16
_SPOT_COVERS = 200
_EDGES_AT_A_TIME = 1 << 20


def was_costly(lattice: Lattice, whole: Estimate | None) -> bool:
    """Tell whether a lattice is worth storing, given the size of the whole lattice if that is known."""
    slow = whole is not None and lattice.min_support == 0 and whole.seconds(1) >= _COSTLY_SECONDS
    return slow or len(lattice) >= _COSTLY_CONCEPTS


def fingerprint(context: Context) -> str:
    """Digest which objects have which bits, since the stored tree means nothing under another numbering."""
    incidence = context.incidence
    digest = hashlib.sha256(np.array([incidence.height, incidence.width], "<i8").tobytes())
    digest.update(incidence.starts.astype("<i8", copy=False).data)
    digest.update(incidence.bits.astype("<i4", copy=False).data)
    return digest.hexdigest()


def write_lattice(writer: Writer, lattice: Lattice) -> dict[str, Any]:
    """Write the lattice's members, and return its entry in the manifest."""
    for name, array in zip(_TREE, (lattice.depths, lattice.generators, lattice.supports), strict=True):
        writer.integers(f"lattice/{name}.i32", [array])
    if lattice.edges is not None:
        writer.integers("lattice/edges.i32", [lattice.edges])
    return {
        "encoding": fingerprint(lattice.context),
        "min_support": int(lattice.min_support),
        "concepts": len(lattice),
        "edges": None if lattice.edges is None else len(lattice.edges),
    }


def read_lattice(reader: Reader, entry: dict[str, Any], context: Context) -> Lattice:
    """Read a stored lattice, and check it against its context."""
    require(entry.get("encoding") == fingerprint(context), "it was built for another reading of the table")
    least, count = (typed(entry.get(key), key, int) for key in ("min_support", "concepts"))
    covers = typed(entry.get("edges"), "edges", int, None)
    depths, generators, supports = (reader.integers(f"lattice/{name}.i32", count) for name in _TREE)
    require(count > 0 and 0 <= least <= int(supports.min()), "a support is below the minimum")
    inhabited = count
    if least == 0 and context.bottom.support == 0 and context.top != context.bottom:
        require((depths[-1], generators[-1], supports[-1]) == (1, -1, 0), "its bottom is missing")
        inhabited -= 1
    tree = depths[:inhabited], generators[:inhabited], supports[:inhabited]
    require(is_search_tree(context.incidence, *tree), "its concepts are not those of the table")
    edges = None if covers is None else reader.integers("lattice/edges.i32", 2 * covers).reshape(-1, 2)
    require(edges is None or _lead_down(edges, supports), "its edges are out of order")
    lattice = Lattice(context, least, depths, generators, supports, edges)
    for place in np.unique(np.linspace(0, count - 1, _SPOT_CHECKS).astype(int)).tolist():
        checkpoint()
        require(_has_covers(lattice, place), "a concept lacks a successor, or has a wrong one")
    return lattice


def _lead_down(edges: Indices, supports: Indices) -> bool:
    """Tell whether edges ascend by their upper end, lead to fewer objects, and reach all but the top."""
    reached = np.zeros(len(supports), np.bool_)
    for start in range(0, len(edges), _EDGES_AT_A_TIME):
        checkpoint()
        part = edges[max(0, start - 1) : start + _EDGES_AT_A_TIME]
        uppers, lowers = part.T
        if part.min() < 0 or part.max() >= len(supports) or (uppers[1:] < uppers[:-1]).any():
            return False
        if (supports[uppers] <= supports[lowers]).any():
            return False
        reached[lowers] = True
    return bool(reached[1:].all())


def _has_covers(lattice: Lattice, place: int) -> bool:
    """Compare the stored successors of one concept with those that LOA finds."""
    successors = lattice.context.successors(lattice[place])
    supports = successors.supports[successors.supports >= lattice.min_support]
    if lattice.edges is None:
        return len(supports) == 0 or lattice[lattice.index(successors[0])] == successors[0]
    uppers, all_lowers = lattice.edges.T
    lowers = all_lowers[bisect_left(uppers, place) : bisect_left(uppers, place + 1)]
    if not np.array_equal(np.sort(lattice.supports[lowers]), supports[::-1]):
        return False
    return len(lowers) > _SPOT_COVERS or set(lattice.take(np.sort(lowers))) == set(successors[: len(lowers)])
