"""Functions that are imported when they are first called.

The registries of views, layouts and export formats name their functions this way. So `goscl --help` can list their
rows without loading numpy or Qt.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def deferred(name: str) -> Callable[..., Any]:
    """Return a stand-in for the function that "package.module:function" names.

    >>> deferred("math:hypot")(3, 4)
    5.0
    """

    def call(*arguments: Any) -> Any:
        return resolve_name(name)(*arguments)

    return call
