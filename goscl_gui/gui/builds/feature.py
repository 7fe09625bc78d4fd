"""Building: its actions, its panel and its line in the status bar."""

from dataclasses import replace

from PySide6.QtCore import Qt

from goscl_gui.building.options import BuildOptions
from goscl_gui.gui.builds.builder import Builder
from goscl_gui.gui.builds.dialog import BuildDialog
from goscl_gui.gui.builds.offer import OfferBar
from goscl_gui.gui.builds.panel import BuildPanel
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.questions import present

_SHARE_OF_HEIGHT = 0.32


def install(window: Window) -> None:
    """Add the build's actions, its panel and its line in the status bar."""
    builder = Builder(window)
    chosen = BuildOptions()
    dock = window.add_dock(
        BuildPanel(builder), "Build", Qt.DockWidgetArea.BottomDockWidgetArea, shown=False, share=_SHARE_OF_HEIGHT
    )
    window.statusBar().insertPermanentWidget(0, offers := OfferBar(builder, window.store))
    offers.hide()
    window.store.opened.connect(dock.hide)

    def start(options: BuildOptions) -> None:
        nonlocal chosen
        chosen = options
        builder.start(options)
        dock.bring_up()

    def ask_options() -> None:
        offer = builder.offer
        support = offer.iceberg if offer and offer.iceberg and not offer.whole.fits else 0
        dialog = BuildDialog(window, replace(chosen, min_support=support))
        dialog.accepted.connect(lambda: start(dialog.options))
        present(dialog)

    window.commands.add(
        ActionSpec(
            "build",
            "&Build…",
            "Tools",
            10,
            lambda: window.store.when_drawn(ask_options),
            ("Ctrl+B",),
            tip="Build the whole lattice, or an iceberg",
        ),
    )
