"""Compiles the kernels while the package is built, so that a first command on this machine waits for nothing.

The code is for the processor at hand. Any other passes it over, and compiles its own when it needs to.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PLACE = "goscl_gui/kernels/precompiled"
_SKIP = "GOSCL_NO_PRECOMPILED"
_PREPARE = "from goscl_gui.api.preparation import prepare; prepare()"
_SOURCES = ("goscl_gui", "resources", "sample_data")


def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    # Windows keeps a folder that a virus scanner or an ending helper has open, which must not fail the build.
    return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


class CompileKernels(BuildHookInterface):
    """Does what `goscl prepare` does, into a folder of the package."""

    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if os.environ.get(_SKIP):
            return
        if version == "editable":
            folder = Path(self.root, _PLACE)
            shutil.rmtree(folder, ignore_errors=True)
            # An installer makes bytecode only of the files that it copies.
            compileall.compile_dir(Path(self.root, "goscl_gui"), quiet=2)
        else:
            self._scratch = _scratch_folder()
            folder = Path(self._scratch.name)
            build_data["force_include"][str(folder)] = _PLACE
        if not self._compile_into(folder):
            self.app.display_warning("Not all kernels could be compiled. The rest will be, when they are first needed.")
        for tally in folder.rglob("*.spent"):
            tally.unlink()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def _compile_into(self, folder: Path) -> bool:
        """Work on a copy, since pip hides the checkout from a build's processes once it is installed as editable."""
        environment = os.environ | {"GOSCL_CACHE_DIR": str(folder.resolve()), _SKIP: "1"}
        with _scratch_folder() as copy:
            for name in _SOURCES:
                shutil.copytree(Path(self.root, name), Path(copy, name))
            return subprocess.call([sys.executable, "-c", _PREPARE], cwd=copy, env=environment) == 0
