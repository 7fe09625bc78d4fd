"""The window's builds: those that the user asks for, and the cheap ones that start by themselves."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from goscl_gui.building.build import build_lattice
from goscl_gui.building.forecast import Forecast, cheap_iceberg, forecast_fast
from goscl_gui.building.lattice_size import TooLargeError, in_duration
from goscl_gui.building.options import BuildOptions, usable_cores
from goscl_gui.building.progress import Progress
from goscl_gui.gui.builds.pool import BuildPool
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import CancelledError, Job
from goscl_gui.gui.widgets.questions import ask
from goscl_gui.model.lattice import Lattice
from goscl_gui.wording import counted, counted_as

_BUILD = "build"
_ADVICE = "build.advice"


@dataclass(frozen=True)
class Offer:
    """A build that is too costly to start unasked."""

    whole: Forecast
    iceberg: int | None
    """A minimum support that would be cheap, if the whole is not."""


class Builder(QObject):
    """Runs the window's builds, one at a time, and tells of their progress."""

    changed = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._store = window.store
        self._jobs = window.jobs
        self.options = BuildOptions()
        """Of the build that runs, or else of the last."""
        self.offer: Offer | None = None
        self.outcome = ""
        """How the last build ended."""
        self._final: Progress | None = None
        self._decided = False
        self._store.context_changed.connect(self._forget)
        self._store.size_changed.connect(self._decide)

    @property
    def is_building(self) -> bool:
        return _BUILD in self._jobs.running

    @property
    def progress(self) -> Progress | None:
        """The latest report of the build that runs, or the final one of the last."""
        return self._jobs.running[_BUILD].detail if self.is_building else self._final

    def start(self, options: BuildOptions) -> None:
        """Build at the user's wish, once the edits that wait are in the context."""
        self._store.when_drawn(lambda: self._build(options, asked=True))

    def _build(self, options: BuildOptions, asked: bool) -> None:
        context = self._store.context

        def work(job: Job) -> tuple[Lattice, Progress]:
            def monitor(state: Progress) -> None:
                job.report(state.sentence(), state.fraction, state)

            return build_lattice(context, options, monitor, BuildPool(options.workers or usable_cores())), job.detail

        self.options = options
        self.outcome = ""
        self._final = None
        self._decided = True
        self._jobs.drop(_ADVICE)
        self._jobs.start(_BUILD, work, lambda made: self._keep(*made), lambda e: self._give_up(e, asked), "Building")
        self.changed.emit()

    def _forget(self) -> None:
        for key in (_BUILD, _ADVICE):
            self._jobs.drop(key)
        self.offer = None
        self.outcome = ""
        self._final = None
        self._decided = False
        self.changed.emit()

    def _decide(self) -> None:
        if not self._decided and self._store.size is not None:
            self._decided = True
            self._advise(may_start=self._store.lattice is None)

    def _advise(self, may_start: bool) -> None:
        size = self._store.size
        context = self._store.context
        lattice = self._store.lattice
        if size is None or (lattice is not None and lattice.min_support == 0):
            return

        def work(job: Job) -> Offer:
            whole = forecast_fast(size, BuildOptions())
            return Offer(whole, None if whole.is_cheap else cheap_iceberg(context))

        def done(offer: Offer) -> None:
            if may_start and offer.whole.is_cheap:
                self._build(BuildOptions(), asked=False)
            else:
                self.offer = offer
                self.changed.emit()

        self._jobs.start(_ADVICE, work, done)

    def _keep(self, lattice: Lattice, final: Progress) -> None:
        options = self.options
        self._final = final
        meets = "" if final.meets is None else f", with {counted(final.meets, 'meet')}"
        place = "Dask" if options.scheduler or options.backend == "dask" else options.backend
        how = f"by the {options.method} method on {place}{meets}"
        self.outcome = f"{described(lattice, self._window.store.noun)}, built in {in_duration(final.seconds)} {how}."
        self._store.set_lattice(lattice)
        self.changed.emit()

    def _give_up(self, error: Exception, asked: bool) -> None:
        cause = error.plainly if isinstance(error, TooLargeError) else str(error)
        self.outcome = "The build was cancelled." if isinstance(error, CancelledError) else cause
        if self.offer is None:
            self._advise(may_start=False)
        self.changed.emit()
        if not isinstance(error, TooLargeError):
            self._window.show_error(error)
        elif asked:
            fitting = BuildOptions(
                workers=self.options.workers, min_support=error.min_support, memory=self.options.memory
            )
            choice = "Build That Iceberg" if error.min_support else "Build by the Fast Method"
            ask(self._window, error.plainly, {choice: lambda: self.start(fitting)}, "Close")


def described(lattice: Lattice, noun: str) -> str:
    """Say in a line what has been built, and how large it is."""
    links = "" if lattice.edges is None else f" and {counted(len(lattice.edges), 'link')}"
    kind = f"Iceberg at {counted_as(lattice.min_support, noun)}" if lattice.min_support else "Whole lattice"
    return f"{kind}: {counted(len(lattice), 'concept')}{links}"
