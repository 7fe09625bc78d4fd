"""What an experiment finds, and its two files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goscl_gui.sources.spreadsheet.formulas import write_csv_rows
from goscl_gui.whole_file import replacing

_COLOURS, _MARKERS = ("#1d6fc4", "#d9730d", "#2a8a5b"), "os^"


@dataclass(frozen=True)
class Results:
    """The measurements of one experiment, with the words for its plot."""

    name: str
    title: str
    varied: str
    """The key of what is varied. Each row also has `series`, `time_ratio` and `meet_ratio`."""
    axis: str
    ratio: str
    rows: list[dict[str, Any]]

    def save(self, folder: Path) -> tuple[Path, Path]:
        """Write NAME.csv and NAME.svg."""
        table = folder / f"{self.name}.csv"
        plot = folder / f"{self.name}.svg"
        lines = [[f"{v:.5g}" if isinstance(v, float) else str(v) for v in row.values()] for row in self.rows]
        with replacing(table) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
            write_csv_rows(file, [list(self.rows[0]), *lines])
        with replacing(plot) as scratch:
            self._plot(scratch)
        return table, plot

    def _plot(self, path: Path) -> None:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        figure = Figure((8, 3.2), layout="constrained")
        places = sorted({row[self.varied] for row in self.rows})
        for axes, key in zip(figure.subplots(1, 2, sharey=True), ("time_ratio", "meet_ratio"), strict=True):
            for i, series in enumerate(dict.fromkeys(row["series"] for row in self.rows)):
                xs, ys = zip(
                    *((row[self.varied], row[key]) for row in self.rows if row["series"] == series), strict=True
                )
                if isinstance(xs[0], str):
                    axes.bar_label(axes.bar(xs, ys, 0.5, color=_COLOURS[i], label=series), fmt="%.2f")
                else:
                    axes.plot(xs, ys, color=_COLOURS[i], marker=_MARKERS[i], markersize=4, label=series)
                    axes.set_xticks(places)
            axes.axhline(1, color="#888888", linewidth=0.8, linestyle=":")
            axes.set(xlabel=self.axis, ylabel=f"{key.split('_')[0].replace('meet', 'meets')}, {self.ratio}")
            axes.tick_params(labelleft=True, labelsize=8)
            axes.spines[["top", "right"]].set_visible(False)
        axes.set_ylim(bottom=0)
        figure.legend(*axes.get_legend_handles_labels(), frameon=False, loc="outside lower center", ncols=3)
        figure.suptitle(self.title, fontsize=11)
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": self.name}):
            figure.savefig(path, metadata={"Date": None, "Creator": None, "Type": None, "Format": None})
