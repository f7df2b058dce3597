"""Charts of a sweep, a risk or a route (extra `plot`)."""

import itertools
import os
import textwrap
from typing import Any

from boss_scenarios.analysis import Risk, Saving, Sweep, SweepRow
from boss_scenarios.analysis.sweep_report import COUNT_TITLES, sample, spread, summary
from boss_scenarios.model.fight import FightVerdict
from boss_scenarios.model.routes import Route
from gamerules import GameRulesError
from gamerules.plumbing.charts import write_chart
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.text import printable

with needs_extra("gamerules-boss-scenarios", "plot", "a chart"):
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_WON, _LOST = "#2a6f97", "#d9a066"
_MOST_BARS, _MOST_LINES = 20, 8
_STYLE: Any = {
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.axisbelow": True,
    "grid.alpha": 0.3,
    "legend.frameon": False,
    "font.size": 9,
}


def chart(result: Sweep | Risk | Route) -> Figure:
    """Draw a sweep's costs, a risk's chance to survive, or the energy and ammo along a route."""
    with matplotlib.rc_context(_STYLE):
        if isinstance(result, Route):
            return _route_figure(result)
        return _sweep_figure(result) if isinstance(result, Sweep) else _risk_figure(result)


def save_chart(result: Sweep | Risk | Route, path: str | os.PathLike[str]) -> None:
    """Write the chart as PNG, SVG or PDF, by the file's suffix."""
    with matplotlib.rc_context(_STYLE):
        write_chart(chart(result), path)


def _sweep_figure(sweep: Sweep) -> Figure:
    if all(row.energy is None for row in sweep.rows):
        raise GameRulesError("there is nothing to chart: no combination has an energy cost")
    figure = Figure(figsize=(12 if sweep.savings else 8, 5.5), layout="constrained")
    held = textwrap.shorten(summary(sweep.loadout), 110)
    figure.suptitle(printable(f"{sweep.boss}. Held in all: {held}"), x=0.01, ha="left", size=12)
    grid = figure.add_gridspec(1, 3)
    costs = figure.add_subplot(grid[0, :2] if sweep.savings else grid[0, :])
    along = max(sweep.counts, key=lambda key: len(sweep.counts[key]), default=None)
    if along and len(sweep.counts[along]) > 2:
        _cost_lines(costs, sweep, along)
    else:
        _cost_bars(costs, sweep)
    if sweep.savings:
        _saving_bars(figure.add_subplot(grid[0, 2]), sweep)
    return figure


def _label(row: SweepRow, *, but: str | None = None) -> str:
    counts = (f"{n} {COUNT_TITLES[key]}" for key, n in row.counts.items() if n and key != but)
    return printable(", ".join(filter(None, [" ".join(row.items), *counts]))) or "nothing more"


def _cost_bars(axes: Axes, sweep: Sweep) -> None:
    rows = sample([row for row in sweep.rows if row.energy is not None], _MOST_BARS)
    colours = [_WON if row.verdict is FightVerdict.WIN else _LOST for row in rows]
    bars = axes.barh(range(len(rows)), [row.energy or 0 for row in rows], color=colours)
    needs = [f"{r.energy} ({r.tanks_needed} tank{'s' * (r.tanks_needed != 1)})" for r in rows]
    axes.bar_label(bars, needs, padding=3)
    axes.set_yticks(range(len(rows)), [textwrap.shorten(_label(row), 80) for row in rows], size=8)
    axes.invert_yaxis()
    axes.margins(x=0.3, y=0.01)
    axes.set_xlabel("Energy")
    axes.set_title(f"Cost of the best plan: {len(rows)} of {len(sweep.rows):,} combinations")
    keys = [Patch(color=_WON, label="wins"), Patch(color=_LOST, label="too few tanks")]
    axes.legend(handles=keys, loc="upper right")


def _cost_lines(axes: Axes, sweep: Sweep, along: str) -> None:
    series: dict[str, list[tuple[int, int, bool]]] = {}
    for row in sweep.rows:
        if row.energy is not None:
            point = (row.counts[along], row.energy, row.verdict is FightVerdict.WIN)
            series.setdefault(_label(row, but=along), []).append(point)
    # Rows come with the fewest items first, and those name a line that several share.
    distinct = {tuple(points): label for label, points in reversed(series.items())}
    ranked = sorted(distinct, key=lambda points: [-energy for _, energy, _ in points])
    drawn, keys = spread(ranked, _MOST_LINES), []
    for at, points in enumerate(drawn):
        xs, ys, won = zip(*points, strict=True)
        label = textwrap.fill(distinct[points], 36)
        keys += axes.plot(xs, ys, color=f"C{at}", label=label)
        faces = [f"C{at}" if wins else "white" for wins in won]
        axes.scatter(xs, ys, s=22, c=faces, edgecolors=f"C{at}", zorder=3)
    for label, face in (("wins", "grey"), ("too few tanks", "white")):
        keys.append(Line2D([], [], color="grey", ls="", marker="o", mfc=face, label=label))
    axes.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), fontsize=8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.set_ylim(bottom=0)
    axes.grid(axis="y")
    axes.set(xlabel=COUNT_TITLES[along], ylabel="Energy")
    some = f": {len(drawn)} of {len(ranked)} distinct lines" if drawn != ranked else ""
    axes.set_title(f"Cost of the best plan, where there is one{some}")


def _saving_bars(axes: Axes, sweep: Sweep) -> None:
    savings = sweep.savings
    bars = axes.barh(range(len(savings)), [s.mean_energy or 0 for s in savings], color="#5a9367")
    axes.bar_label(bars, list(map(_saving_words, savings)), padding=3)
    axes.set_yticks(range(len(savings)), [printable(saving.item) for saving in savings])
    axes.set_ylim(max(len(savings), 6) - 0.5, -0.5)
    axes.margins(x=0.2)
    axes.set_xlabel("Energy, on average")
    axes.set_title("What each item saves")


def _saving_words(saving: Saving) -> str:
    if saving.mean_energy is None:
        return "always needed" if saving.enables else "no help"
    return f"{saving.mean_energy:.0f}" + ", and at times needed" * bool(saving.enables)


def _risk_figure(risk: Risk) -> Figure:
    if not risk.by_tanks:
        raise GameRulesError("there is nothing to chart: no fight was played to a kill")
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.add_subplot()
    tanks, chances = list(risk.by_tanks), risk.by_tanks.values()
    reach = [
        [max(0.0, chance.estimate - chance.low) for chance in chances],
        [max(0.0, chance.high - chance.estimate) for chance in chances],
    ]
    estimates = [chance.estimate for chance in chances]
    axes.errorbar(tanks, estimates, reach, color=_WON, marker="o", markersize=4, capsize=2)
    for share, needed in risk.tanks_needed.items():
        if needed is not None:
            point = (needed, risk.by_tanks[needed].estimate)
            drop = -14 - 12 * sum(n == needed for s, n in risk.tanks_needed.items() if s > share)
            words = f"{share} in 100 with {needed}"
            axes.annotate(words, point, (5, drop), textcoords="offset points")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
    axes.set(xlabel="Energy tanks", ylabel="Chance to survive", ylim=(0, 1.03))
    axes.set_title(printable(f"{risk.boss}: {risk.trials:,} fights, seed {risk.seed}"))
    return figure


def _route_figure(route: Route) -> Figure:
    if not route.steps:
        raise GameRulesError("there is nothing to chart: the route has no steps")
    visits = [
        (name, len([*steps])) for name, steps in itertools.groupby(s.room_name for s in route.steps)
    ]
    width = min(40, max(8, len(visits) / 4.5))
    figure = Figure(figsize=(width, 6.5), layout="constrained")
    energy, ammo = figure.add_subplot(2, 1, 1), figure.add_subplot(2, 1, 2)
    # Each room is one unit wide, and its steps share that.
    xs = [0, *(at + (n + 1) / count for at, (_, count) in enumerate(visits) for n in range(count))]
    has = [route.start.resources, *(step.left.resources for step in route.steps)]
    lines = (
        (energy, "Energy", _WON, [each.energy for each in has]),
        (energy, "Reserve energy", _LOST, [each.reserve_energy for each in has]),
        (ammo, "Missiles", "#b3391f", [each.missiles for each in has]),
        (ammo, "Supers", "#5a9367", [each.supers for each in has]),
        (ammo, "Power Bombs", "#c9a227", [each.power_bombs for each in has]),
    )
    for axes, label, colour, amounts in lines:
        if any(amounts):
            axes.plot(xs, amounts, color=colour, label=label, clip_on=False)
    for axes, label in ((energy, "Energy"), (ammo, "Ammo")):
        for at in range(1, len(visits), 2):
            axes.axvspan(at, at + 1, color="#f1f2f4", lw=0, zorder=0)
        axes.set(xlim=(0, len(visits)), ylabel=label, xticks=[])
        axes.set_ylim(0, max(1, axes.get_ylim()[1]) * 1.05)
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        if axes.lines:
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    names = [printable(textwrap.shorten(name, 34, placeholder="...")) for name, _ in visits]
    ammo.set_xticks([at + 0.5 for at in range(len(visits))], names, rotation=90, size=8)
    energy.set_title(printable(f"What Samus has on the route to {route.goal}"))
    return figure
