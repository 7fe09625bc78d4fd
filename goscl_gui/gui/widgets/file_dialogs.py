"""Asking for a file or a folder, alike in Qt's own dialog and in the native ones of GTK, Windows and macOS.

A native dialog knows its selected filter only once it has been shown, so nothing here asks it earlier. Nor is Qt
given a default suffix: it would append that after the dialog has looked for a file to replace.
"""

import os
import re
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from goscl_gui.gui.widgets.questions import ask, present

Kinds = Mapping[str, Sequence[str]]
"""The name of each kind of file, with its suffixes, such as ".csv". A kind without suffixes is any file."""
Chosen = Callable[[Path, str], object]
"""Gets the file, and the name of the kind that was selected."""

_FOLDER_SETTING = "folder"
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
"""What Windows, the strictest of the systems, refuses in a file's name."""


def remember_folder(folder: Path) -> None:
    """Let the next file dialog start in this folder."""
    QSettings().setValue(_FOLDER_SETTING, str(folder.absolute()))


def suggested_path(name: str) -> Path:
    """Return a path in the last folder that is as close to a name as every system allows."""
    return _last_folder() / _NOT_IN_NAMES.sub("-", name)


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    """Ask for a folder that exists."""
    dialog = QFileDialog(parent, title, str(_last_folder()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _present(dialog, then)


def ask_file_to_open(parent: QWidget, title: str, kinds: Kinds, then: Chosen) -> None:
    """Ask for a file that exists."""
    if sys.platform == "linux":
        # GTK's patterns mind the case, and would hide DATA.CSV.
        kinds = {name: (*suffixes, *map(str.upper, suffixes)) for name, suffixes in kinds.items()}
    dialog = _file_dialog(parent, title, kinds, _last_folder())
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _present(dialog, lambda path: then(path, _selected_kind(dialog, kinds)))


def ask_file_to_write(
    parent: QWidget, title: str, kinds: Kinds, suggestion: str | Path, then: Chosen, also: Collection[str] = ()
) -> None:
    """Ask where to write. `then` never gets a file that exists, unless the user has agreed to replace that very one.

    `suggestion` is a name or a whole path, without its suffix. A typed name gets the suffix of the selected kind,
    unless it ends in that of any kind, or in one of `also`, the further suffixes that `then` can write.
    """
    if isinstance(suggestion, str):
        suggestion = suggested_path(suggestion)
    own_suffixes = [suffix for suffixes in kinds.values() for suffix in suffixes]

    def complete(typed: Path) -> None:
        kind = _selected_kind(dialog, kinds)
        if typed.suffix.lower() in (*own_suffixes, *also):
            then(typed, kind)
            return
        path = typed.with_name(typed.name + kinds[kind][0])
        if not os.path.exists(path):  # noqa: PTH110 (`Path.exists` raises on a name that is too long)
            then(path, kind)
            return
        # The dialog has checked only the name as it was typed.
        kind_first = {kind: kinds[kind], **kinds}
        choices = {
            "Choose Another Name…": lambda: ask_file_to_write(parent, title, kind_first, typed, then, also),
            "Replace It": lambda: then(path, kind),
        }
        ask(parent, f"“{path.name}” exists already.", choices)

    dialog = _file_dialog(parent, title, kinds, suggestion.parent)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # GTK leaves the name as it is when another kind is selected, and a stale suffix would outweigh that choice.
    shown_suffix = own_suffixes[0] if len(kinds) == 1 else ""
    dialog.selectFile(f"{suggestion}{shown_suffix}")
    _present(dialog, complete)


def _last_folder() -> Path:
    for folder in (
        QSettings().value(_FOLDER_SETTING),
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation),
    ):
        if folder and os.path.isdir(str(folder)):  # noqa: PTH112 (`Path.is_dir` raises where access is denied)
            return Path(str(folder))
    return Path.home()


def _filter_text(name: str, suffixes: Sequence[str]) -> str:
    patterns = [f"*{suffix}" for suffix in suffixes] or ["*"]
    return f"{name} ({' '.join(patterns)})"


def _file_dialog(parent: QWidget, title: str, kinds: Kinds, folder: Path) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder))
    filters = [_filter_text(name, suffixes) for name, suffixes in kinds.items()]
    dialog.setNameFilters(filters)
    dialog.selectNameFilter(filters[0])
    return dialog


def _selected_kind(dialog: QFileDialog, kinds: Kinds) -> str:
    """Return the kind that the user has selected, or the first one if the dialog does not tell."""
    kind_of_filter = dict(zip(dialog.nameFilters(), kinds, strict=True))
    return kind_of_filter.get(dialog.selectedNameFilter(), next(iter(kinds)))


def _present(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        remember_folder(path.parent)
        then(path)

    # Unlike `fileSelected`, this comes once, and after the dialog has gone, so `then` may open another.
    dialog.accepted.connect(accepted)
    present(dialog)
