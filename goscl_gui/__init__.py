"""Generalized one-sided concept lattices of tables with columns of any kind.

Each name is imported when it is first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from goscl_gui.api.analysis import check, rules, similar, stability
    from goscl_gui.api.classical import (
        apposition,
        complement,
        direct_product,
        reducible,
        standard_scale,
        structure,
        subposition,
    )
    from goscl_gui.api.exploration import exploration
    from goscl_gui.api.findings import findings
    from goscl_gui.api.latex import latex
    from goscl_gui.api.lattices import Lattice, build, build_parquet, estimate
    from goscl_gui.api.pictures import draw
    from goscl_gui.api.tables import load
    from goscl_gui.errors import GosclError, InputError, LimitError
    from goscl_gui.model.concept import Concept
    from goscl_gui.model.context import Context

__version__ = "0.3.0"
__all__ = [
    "Concept",
    "Context",
    "GosclError",
    "InputError",
    "Lattice",
    "LimitError",
    "apposition",
    "build",
    "build_parquet",
    "check",
    "complement",
    "direct_product",
    "draw",
    "estimate",
    "exploration",
    "findings",
    "latex",
    "load",
    "reducible",
    "rules",
    "similar",
    "stability",
    "standard_scale",
    "structure",
    "subposition",
]

_HOMES = {
    "api.analysis": ("check", "rules", "similar", "stability"),
    "api.classical": (
        "apposition",
        "complement",
        "direct_product",
        "reducible",
        "standard_scale",
        "structure",
        "subposition",
    ),
    "api.exploration": ("exploration",),
    "api.findings": ("findings",),
    "api.latex": ("latex",),
    "api.lattices": ("Lattice", "build", "build_parquet", "estimate"),
    "api.pictures": ("draw",),
    "api.tables": ("load",),
    "errors": ("GosclError", "InputError", "LimitError"),
    "model.concept": ("Concept",),
    "model.context": ("Context",),
}


def _find(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


# A type checker that saw this would accept every misspelt name.
if not TYPE_CHECKING:
    __getattr__ = _find


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
