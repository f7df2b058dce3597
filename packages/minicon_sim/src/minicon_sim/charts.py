"""Pictures of a balance study (extra `plot`)."""

from collections.abc import Sequence

from gamerules import Interval
from gamerules.plumbing.charts import write_chart
from gamerules.plumbing.documents import FilePath
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.text import printable
from minicon_sim.analysis.balance_report import BalanceReport, Comparison, Standing
from minicon_sim.model.minicons import Type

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
_LONGEST_LABEL = 28
_MOST_INCHES = 60
# With more cells than this, the colours alone show the scores by slot.
_MOST_NUMBERED_CELLS = 1_000


def chart(report: BalanceReport | Comparison) -> Figure:
    """Draw each minicon's score and interval, beside its slots or, in a comparison, its change."""
    shown = report.after if isinstance(report, Comparison) else report
    rows = sorted(range(len(shown.minicons)), key=lambda row: shown.minicons[row].score.estimate)
    height = min(1.8 + 0.26 * len(rows), _MOST_INCHES)
    figure = Figure(figsize=(10, height), layout="constrained")
    figure.suptitle(f"Minicon scores over {shown.matches:,} random matches (seed {shown.seed})")
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    standings = [shown.minicons[row] for row in rows]
    types = [shown.roster.minicons[row].type for row in rows]
    _intervals(left, [each.score for each in standings], types, level=50)
    # At least 47 to 53, so that a balanced roster looks it.
    left.update_datalim([(47, 0), (53, 0)])
    left.set_xlabel("Score out of 100, a draw counting half, with its 95% interval")
    left.set_yticks(range(len(rows)), map(_label, standings), parse_math=False)
    if isinstance(report, Comparison):
        before = [report.before.minicons[row].score.estimate for row in rows]
        left.plot(before, range(len(rows)), "o", color="#999999", fillstyle="none", label="before")
        _intervals(right, [report.changes[row] for row in rows], types, level=0)
        right.set_xlabel("Change on the same pairings")
    else:
        _slots(right, standings)
    left.set_ylim(-0.5, len(rows) - 0.5)
    figure.legend(
        *left.get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False
    )
    return figure


def save_chart(report: BalanceReport | Comparison, path: FilePath) -> None:
    """Write the chart to a .png, .svg or .pdf file, whole or not at all."""
    write_chart(chart(report), path)


def _label(standing: Standing) -> str:
    name = printable(standing.name)
    return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 3] + "..."


def _intervals(axes: Axes, values: Sequence[Interval], types: Sequence[Type], level: int) -> None:
    axes.axvline(level, color="black", linewidth=0.8)
    for kind, (colour, marker) in _STYLES.items():
        if rows := [row for row, each in enumerate(types) if each is kind]:
            lows, highs = [values[row].low for row in rows], [values[row].high for row in rows]
            axes.hlines(rows, lows, highs, color=colour)
            estimates = [values[row].estimate for row in rows]
            axes.plot(estimates, rows, marker, color=colour, markersize=5, label=kind.value)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)


def _slots(axes: Axes, standings: Sequence[Standing]) -> None:
    scores = [[slot.score.estimate for slot in each.slots] for each in standings]
    size = len(scores[0])
    reach = max(5, *(abs(score - 50) for row in scores for score in row))
    extent = (0.5, size + 0.5, -0.5, len(scores) - 0.5)
    # The ends of the colour map are left unused, so that black figures stay readable.
    low, high = 50 - 1.6 * reach, 50 + 1.6 * reach
    axes.imshow(scores, "PRGn", vmin=low, vmax=high, aspect="auto", origin="lower", extent=extent)
    axes.set_xticks(range(1, size + 1, 1 + size // 12))
    axes.set_xlabel("Score in each slot, front first")
    if size <= 10 and size * len(scores) <= _MOST_NUMBERED_CELLS:
        for row, standing in enumerate(standings):
            for slot, each in enumerate(standing.slots, start=1):
                text = f"{each.score.estimate:.0f}" if each.appearances else "-"
                axes.text(slot, row, text, ha="center", va="center", fontsize=8)
