"""The page of each kind of scale. This is the one place outside `model/scales` that goes by kind."""

from collections.abc import Callable
from typing import Any

from goscl_gui.gui.scale_editor.binary_page import BinaryPage
from goscl_gui.gui.scale_editor.categories_page import CategoriesPage, SetPage
from goscl_gui.gui.scale_editor.cuts_page import CutsPage, DegreePage, NumberPage
from goscl_gui.gui.scale_editor.levels_page import LevelsPage
from goscl_gui.gui.scale_editor.order_page import OrderPage
from goscl_gui.gui.scale_editor.page import Page, PageSupplies

PAGES: dict[str, Callable[[Any, PageSupplies], Page]] = {
    "binary": BinaryPage,
    "ordinal": LevelsPage,
    "number": NumberPage,
    "interval": CutsPage,
    "degree": DegreePage,
    "nominal": CategoriesPage,
    "set": SetPage,
    "lattice": OrderPage,
    "ignore": Page,
}
