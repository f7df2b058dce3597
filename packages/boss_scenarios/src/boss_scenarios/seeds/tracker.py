"""The logic of an item tracker."""

from collections.abc import Sequence
from typing import NamedTuple

from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings
from boss_scenarios.model.routes import Reach
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.world import Place, World
from boss_scenarios.routes.goals import Where
from boss_scenarios.routes.query import start_of
from boss_scenarios.routes.survey import Survey
from boss_scenarios.routes.trip import Start, set_out
from boss_scenarios.seeds.placement import NOTHING, item_names
from gamerules import GameRulesError
from gamerules.plumbing.names import Names

_EMPTY_HANDED = Loadout()
_AMMO = ("Missile",) * 12 + ("Super",) * 6
_LEAPS = ((*_AMMO, *("PowerBomb", "ETank", "ReserveTank") * 3), _AMMO)


class _Moment(NamedTuple):
    loadout: Loadout
    start: Start
    reach: Reach


class Tracker:
    """What is in reach, and what is safe, as a player collects items. It answers as `reach` does.

    For a seed, give it `placement.apply(world)`.
    """

    def __init__(
        self,
        world: World,
        loadout: Loadout = _EMPTY_HANDED,
        *,
        start: Where | None = None,
        settings: Settings = DEFAULT_SETTINGS,
        skill: Skill | str | None = None,
    ) -> None:
        begin = set_out(world, loadout, settings, skill, None, start_of(world, start))
        self._flags = Names("flag", {flag: flag for flag in world.data.flags})
        survey = Survey(begin)
        self._history = [_Moment(loadout, begin, survey.reach())]
        self._survey: Survey | None = survey
        """One that gives the present answer. Earlier ones are too large to keep."""
        self._leaps: Sequence[tuple[str, ...]] = _LEAPS
        """The lots of pickups that are not yet known to change the answer."""

    @property
    def loadout(self) -> Loadout:
        """What was given at first, and all that has been collected."""
        return self._history[-1].loadout

    @property
    def reach(self) -> Reach:
        """What `reach` answers for that loadout."""
        return self._history[-1].reach

    @property
    def items(self) -> tuple[Place, ...]:
        """The item nodes that are in reach."""
        return self.reach.items

    @property
    def safe(self) -> tuple[Place, ...]:
        """Those from which she can get back to the start, with the item in hand."""
        return self.reach.safe

    def collect(self, item: str) -> Reach:
        """Add an upgrade, a tank or a pack of five, spelt as in a placement, or set a flag."""
        loadout, start, _ = self._history[-1]
        if isinstance(item, str) and (flag := self._flags.get(item)):
            more = Loadout(flags=[flag])
        else:
            name = item_names(start.world.data).find(item)
            more = _EMPTY_HANDED if name == NOTHING else _EMPTY_HANDED.with_item(name)
        start = start.holding(start.context.loadout.plus(more))
        self._history.append(_Moment(loadout.plus(more), start, self._reach_from(start)))
        return self.reach

    def undo(self) -> Reach:
        """Take back the last `collect`."""
        if len(self._history) < 2:
            raise GameRulesError("there is nothing to undo")
        self._history.pop()
        self._survey = None
        return self.reach

    def _reach_from(self, start: Start) -> Reach:
        """Return the next answer, with no new search if the last one still holds."""
        last, survey, held = self._history[-1], self._survey, start.context.loadout.held
        if survey and survey.holds_for(start.context):
            return last.reach
        if (
            survey
            and self._leaps
            and held == last.start.context.loadout.held
            and not survey.fragile
        ):
            # If much more changes nothing, then neither does this pickup, nor the next few.
            ahead = Survey(start.with_items(i for i in self._leaps[0] if i in held))
            if not ahead.fragile and ahead.reach() == last.reach:
                self._survey = ahead
                return last.reach
            self._leaps = self._leaps[1:]
        survey = Survey(start)
        if (reach := survey.reach()) != last.reach:
            self._leaps = _LEAPS
        self._survey = survey
        return reach
