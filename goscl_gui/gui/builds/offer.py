"""The lattice's line in the status bar: what has been built, or what could be."""

from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from goscl_gui.building.options import BuildOptions
from goscl_gui.gui.builds.builder import Builder, described
from goscl_gui.gui.state.store import Store
from goscl_gui.gui.widgets.glossary import ABOUT_LINKS
from goscl_gui.gui.widgets.text import named, plain_label, tooltip
from goscl_gui.wording import counted


class OfferBar(QWidget):
    """The status bar's line on the lattice, with a button where it can be built."""

    def __init__(self, builder: Builder, store: Store) -> None:
        super().__init__()
        self._builder = builder
        self._store = store
        self.label = named(plain_label(muted=True, wrap=False), "State of the lattice")
        self.label.setMinimumWidth(1)
        self._whole = QToolButton()
        self._iceberg = named(QToolButton(), "Build Iceberg")
        self._whole.setText("Build All")
        self._whole.clicked.connect(lambda: builder.start(BuildOptions()))
        self._iceberg.clicked.connect(lambda: builder.start(BuildOptions(min_support=self._support)))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 4, 0)
        for widget in (self.label, self._whole, self._iceberg):
            row.addWidget(widget)
        builder.changed.connect(self._follow)
        store.lattice_changed.connect(self._follow)
        store.noun_changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        lattice = self._store.lattice
        offer = self._builder.offer
        if lattice is not None and lattice.min_support == 0:
            offer = None
        self._support = (offer and offer.iceberg) or 0
        if lattice is not None:
            self.label.setText(described(lattice, self._store.noun))
        elif offer is not None:
            too_large = "" if offer.whole.fits else ", too large for memory"
            self.label.setText(f"Not built: {offer.whole.sentence()}{too_large}")
        self.label.setToolTip(tooltip(f"{self._builder.outcome or 'Browsing needs no build.'}\n{ABOUT_LINKS}"))
        self._whole.setVisible(offer is not None and offer.whole.fits)
        self._whole.setToolTip(f"Build {offer.whole.sentence()}" if offer else "")
        self._iceberg.setVisible(self._support > 0 and lattice is None)
        self._iceberg.setText(f"Build Iceberg at {self._support:,}")
        self._iceberg.setToolTip(f"Build the concepts of {counted(self._support, 'row')} or more, in a moment")
        self.setVisible(not self._builder.is_building and (lattice is not None or offer is not None))
