"""Running experiments by name."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from goscl_gui.building.options import BuildOptions
from goscl_gui.errors import InputError
from goscl_gui.experiments.neighbours import measure_loa
from goscl_gui.experiments.ratios import ON_RANDOM_TABLES, ON_TEXT, measure
from goscl_gui.kernels.jit.outlook import outlook
from goscl_gui.sources.corpus.documents_to_table import read_collection
from goscl_gui.wording import suggest

NAMES = (*ON_RANDOM_TABLES, *ON_TEXT, "loa")


def chosen_experiments(name: str, has_text: bool) -> list[str]:
    """Return the experiments that a name stands for. Without a collection, `all` leaves out those on text."""
    if name == "all":
        return [name for name in NAMES if has_text or name not in ON_TEXT]
    if name not in NAMES:
        raise InputError(f"There is no experiment “{name}”. {suggest(name, (*NAMES, 'all'))}")
    if name in ON_TEXT and not has_text:
        raise InputError(f"The experiment {name} needs documents. Name a folder or archive of them with --text.")
    return [name]


def run_experiments(
    names: list[str],
    folder: Path,
    text: Path | None,
    repeats: int,
    workers: int,
    report: Callable[[str, float], object],
) -> Iterator[Path]:
    """Run experiments, and yield the files as they are written. Whatever can be refused is refused first."""
    BuildOptions(workers=workers)
    designs = {name: ON_RANDOM_TABLES[name]() for name in names if name in ON_RANDOM_TABLES}
    if text is not None and ON_TEXT.keys() & names:
        collection = read_collection(text, report=partial(report, "Reading"))
        designs |= {name: ON_TEXT[name](collection) for name in names if name in ON_TEXT}
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: the folder cannot be made: {error.strerror}. Choose another.") from None
    outlook.expect_timings()
    for name in names:
        tell = partial(report, f"Running {name}")
        results = (
            measure(name, designs[name], repeats, workers, tell) if name in designs else measure_loa(repeats, tell)
        )
        yield from results.save(folder)
