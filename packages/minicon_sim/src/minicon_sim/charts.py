"""Pictures of a balance study or a metagame (extra `plot`)."""

import itertools
import math
from collections.abc import Iterator, Sequence

from gamerules import Interval
from gamerules.plumbing.charts import write_chart
from gamerules.plumbing.documents import FilePath
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.text import printable
from minicon_sim.analysis.balancing.comparison import Comparison, changes_of
from minicon_sim.analysis.balancing.report import BalanceReport, Standing, heading, score
from minicon_sim.analysis.metagame.report import MetaReport
from minicon_sim.model.types import Type, TypeName

with needs_extra("gamerules-minicon-sim", "plot", "a chart"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["chart", "save_chart"]

_STYLES = {
    Type.NORMAL: ("#6b6b6b", "o"),
    Type.FIRE: ("#d55e00", "^"),
    Type.WATER: ("#0072b2", "v"),
    Type.THUNDER: ("#c49a00", "D"),
}
_OTHER_COLOURS = ("#009e73", "#cc79a7", "#56b4e9", "#8c564b", "#e69f00", "#7b3294", "#000000")
_OTHER_MARKERS = "sPX*hp"
_LONGEST_LABEL = 28
_MOST_INCHES = 60
# With more cells than this, the colours alone show the scores by slot.
_MOST_NUMBERED_CELLS = 1_000


def chart(report: BalanceReport | Comparison | MetaReport) -> Figure:
    """Draw each minicon's score and interval, beside its slots or, in a comparison, its change.

    For a metagame, draw how often the mix fields each minicon, and in which slots.
    """
    if isinstance(report, MetaReport):
        return _metagame(report)
    shown = report.after if isinstance(report, Comparison) else report
    # The interval of a minicon that never played would flatten all the others.
    fielded = (row for row, each in enumerate(shown.minicons) if each.appearances)
    rows = sorted(fielded, key=lambda row: shown.minicons[row].score.estimate)
    figure = _canvas(len(rows))
    figure.suptitle(f"Minicon scores. {heading(shown)}")
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    standings = [shown.minicons[row] for row in rows]
    types = [shown.roster.minicons[row].type for row in rows]
    _intervals(left, [each.score for each in standings], types, level=50)
    # At least 47 to 53, so that a balanced roster looks it.
    left.update_datalim([(47, 0), (53, 0)])
    left.set_xlabel("Score out of 100, a draw counting half, with its 95% interval")
    _name_rows(left, [each.name for each in standings])
    if isinstance(report, Comparison):
        changes = {each.new.name: each for each in changes_of(report) if each.new}
        olds = [changes[each.name].old for each in standings]
        before = [old.score.estimate if old else math.nan for old in olds]
        left.plot(before, range(len(rows)), "o", color="#999999", fillstyle="none", label="before")
        gains = [changes[each.name].gain or Interval(*[math.nan] * 3) for each in standings]
        _intervals(right, gains, types, level=0)
        right.set_xlabel("Change on the same pairings" if report.paired else "Change")
    else:
        _slots(right, standings)
    left.set_ylim(-0.5, len(rows) - 0.5)
    figure.legend(
        *left.get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False
    )
    return figure


def save_chart(report: BalanceReport | Comparison | MetaReport, path: FilePath) -> None:
    """Write the chart to a .png, .svg or .pdf file, whole or not at all."""
    write_chart(chart(report), path)


def _metagame(report: MetaReport) -> Figure:
    fielded, size = report.fielded, len(report.best_reply.lineup)
    minicons = sorted(report.choices, key=lambda minicon: fielded[minicon.name])
    figure = _canvas(len(minicons))
    figure.suptitle(
        f"A defence of {len(report.mix):,} lineups, against which the best reply scores"
        f" {report.best_reply.score:.1f} ({report.status.replace('_', ' ')})"
    )
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    for label, rows, colour, _ in _by_type([minicon.type for minicon in minicons]):
        shares = [100 * fielded[minicons[row].name] for row in rows]
        bars = left.barh(rows, shares, color=colour, label=label)
        unused = [minicons[row].name in report.never_fielded for row in rows]
        labels = ["never" if no else f"{each:.1f}" for no, each in zip(unused, shares, strict=True)]
        left.bar_label(bars, labels, padding=3, fontsize=8)
    left.margins(x=0.1)
    _name_rows(left, [minicon.name for minicon in minicons])
    left.set_xlabel("Percent of matches in which it is fielded")
    slots = [[0.0] * size for _ in minicons]
    for opponent in report.mix:
        for slot, minicon in enumerate(opponent.lineup):
            slots[minicons.index(minicon)][slot] += 100 * float(opponent.weight)
    texts = [[f"{share:.0f}" if share > 0.5 else "" for share in row] for row in slots]
    _grid(right, slots, texts, "Purples", (0, 1.6 * max(map(max, slots))))
    right.set_xlabel("Percent in each slot, front first")
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def _canvas(rows: int) -> Figure:
    return Figure(figsize=(10, min(1.8 + 0.26 * rows, _MOST_INCHES)), layout="constrained")


def _name_rows(axes: Axes, names: list[str]) -> None:
    labels = [
        name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 3] + "..."
        for name in map(printable, names)
    ]
    axes.set_yticks(range(len(labels)), labels, parse_math=False)


def _by_type(types: Sequence[TypeName]) -> Iterator[tuple[str, list[int], str, str]]:
    """Yield each type's label, rows, colour and marker. Arcadia's have styles of their own."""
    others = zip(itertools.cycle(_OTHER_COLOURS), itertools.cycle(_OTHER_MARKERS))
    for kind in sorted(set(types)):
        colour, marker = _STYLES[kind] if isinstance(kind, Type) else next(others)
        # In a legend, dollars would start a formula, and a leading underscore hides the entry.
        label = printable(kind).replace("$", r"\$").replace("_", " ")
        yield label, [row for row, each in enumerate(types) if each == kind], colour, marker


def _intervals(
    axes: Axes, values: Sequence[Interval], types: Sequence[TypeName], level: int
) -> None:
    axes.axvline(level, color="black", linewidth=0.8)
    for label, rows, colour, marker in _by_type(types):
        lows, highs = [values[row].low for row in rows], [values[row].high for row in rows]
        axes.hlines(rows, lows, highs, color=colour)
        estimates = [values[row].estimate for row in rows]
        axes.plot(estimates, rows, marker, color=colour, markersize=5, label=label)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)


def _slots(axes: Axes, standings: Sequence[Standing]) -> None:
    scores = [[slot.score.estimate for slot in each.slots] for each in standings]
    texts = [[score(slot, ".0f") for slot in each.slots] for each in standings]
    # The ends of the colour map are left unused, so that black numbers stay readable.
    reach = 1.6 * max(5, *(abs(each - 50) for row in scores for each in row))
    _grid(axes, scores, texts, "PRGn", (50 - reach, 50 + reach))
    axes.set_xlabel("Score in each slot, front first")


def _grid(
    axes: Axes,
    values: list[list[float]],
    texts: list[list[str]],
    colours: str,
    ends: tuple[float, float],
) -> None:
    """Draw a row for each minicon and a column for each slot."""
    size, (low, high) = len(values[0]), ends
    extent = (0.5, size + 0.5, -0.5, len(values) - 0.5)
    axes.imshow(values, colours, vmin=low, vmax=high, aspect="auto", origin="lower", extent=extent)
    axes.set_xticks(range(1, size + 1, 1 + size // 12))
    if size <= 10 and size * len(values) <= _MOST_NUMBERED_CELLS:
        for row, cells in enumerate(texts):
            for slot, text in enumerate(cells, start=1):
                axes.text(slot, row, text, ha="center", va="center", fontsize=8)
