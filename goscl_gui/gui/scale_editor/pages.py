"""The page of each kind of scale. This is the one place outside `model/scales` that goes by kind."""

from collections.abc import Callable
from typing import Any

from goscl_gui.gui.scale_editor.categories_page import CategoriesPage, SetPage
from goscl_gui.gui.scale_editor.cuts_page import CutsPage, NumberPage
from goscl_gui.gui.scale_editor.levels_page import LevelsPage
from goscl_gui.gui.scale_editor.order_page import OrderPage
from goscl_gui.gui.scale_editor.page import Page, PageSupplies

PAGES: dict[str, Callable[[Any, PageSupplies], Page]] = {
    "binary": Page,
    "ordinal": LevelsPage,
    "number": NumberPage,
    "interval": CutsPage,
    "nominal": CategoriesPage,
    "set": SetPage,
    "lattice": OrderPage,
    "ignore": Page,
}
