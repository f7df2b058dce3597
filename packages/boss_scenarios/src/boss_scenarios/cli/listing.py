"""`boss-scenarios list`."""

from collections.abc import Callable
from typing import Any

from boss_scenarios.builtin.skills import SKILLS
from boss_scenarios.cli.options import DataFolder, JsonFlag, open_data
from boss_scenarios.fights.linking import link
from boss_scenarios.model.loadout import EXPANSIONS
from boss_scenarios.requirements.samus import Linked
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.names import Names
from gamerules.plumbing.tables import text_table
from gamerules.requirements import describe

Rows = list[dict[str, Any]]

_MOST_IN_A_CELL = 12


def _bosses(linked: Linked) -> Rows:
    return [
        {
            "name": boss.name,
            "hp": boss.hp,
            "scenarios": [each.scenario.name for each in linked.scenarios.get(boss.name, ())],
        }
        for boss in linked.data.bosses
    ]


def _scenarios(linked: Linked) -> Rows:
    return [
        {"name": each.scenario.name, "boss": boss, "requires": describe(each.requires)}
        for boss, scenarios in linked.scenarios.items()
        for each in scenarios
    ]


def _weapons(linked: Linked) -> Rows:
    return [
        {
            "name": weapon.name,
            "damage": int(weapon.damage) if weapon.damage % 1 == 0 else float(weapon.damage),
            "cooldown_frames": weapon.cooldown_frames,
            "ammo": weapon.ammo and weapon.ammo.value,
            "situational": weapon.situational,
            "requires": [each for each in weapon.use_requires if isinstance(each, str)]
            if all(isinstance(each, str) for each in weapon.use_requires)
            else [describe(tree)],
        }
        for weapon, tree in linked.weapons.items()
    ]


def _items(linked: Linked) -> Rows:
    data = linked.data
    kinds = {"always held": data.implicit_items, "upgrade": data.items, "expansion": EXPANSIONS}
    return [{"name": name, "kind": kind} for kind, names in kinds.items() for name in names]


def _skills(_: Linked) -> Rows:
    return [
        {
            "name": name,
            "proficiency": float(min(skill.proficiency.values(), default=1)),
            "leniency": float(skill.leniency),
            "shinespark_tiles": float(skill.shinespark_tiles),
            "notables": "all" if skill.notables else "none",
            "techs": sorted(skill.techs),
        }
        for name, skill in SKILLS.items()
    ]


_LISTS: dict[str, Callable[[Linked], Rows]] = {
    "bosses": _bosses,
    "scenarios": _scenarios,
    "weapons": _weapons,
    "items": _items,
    "skills": _skills,
    "techs": lambda linked: [{"name": tech.name} for tech in linked.data.techs],
    "flags": lambda linked: [{"name": flag} for flag in linked.data.flags],
}
_USUAL = ("bosses", "scenarios", "weapons", "items")


def list_data(*kinds: str, data: DataFolder = None, json: JsonFlag = False) -> None:
    """Show the bosses, scenarios, weapons and items.

    Parameters
    ----------
    kinds
        Only these: bosses, scenarios, weapons, items, skills, techs or flags.
    """
    known = Names("list", {kind: kind for kind in _LISTS})
    linked = link(open_data(data))
    lists = {kind: _LISTS[kind](linked) for kind in map(known.find, kinds or _USUAL)}
    if json:
        print_json(lists)
    else:
        print("\n\n".join(_text(kind, rows) for kind, rows in lists.items()))


def _text(kind: str, rows: Rows) -> str:
    if not rows:
        return f"No {kind}"
    header = [
        ">" * (type(value) in (int, float)) + key.replace("_", " ").capitalize()
        for key, value in rows[0].items()
    ]
    cells = ([_cell(value) for value in row.values()] for row in rows)
    return "\n".join(text_table([kind.capitalize(), *header[1:]], cells))


def _cell(value: object) -> object:
    match value:
        case None | False | []:
            return "-"
        case True:
            return "yes"
        case list() if len(value) > _MOST_IN_A_CELL:
            return f"{len(value)} (--json lists them)"
        case list():
            return ", ".join(value)
        case _:
            return value
