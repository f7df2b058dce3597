"""Answering one request of the `batch` command."""

import operator
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from boss_scenarios.builtin.skills import builtin_skill
from boss_scenarios.fights.overrides import overridden
from boss_scenarios.fights.query import fight
from boss_scenarios.fights.start import Keywords
from boss_scenarios.files.loadouts import read_loadout, read_settings, read_state
from boss_scenarios.files.overrides import parse_overrides
from boss_scenarios.files.route_requests import ROUTE_KEYS, ROUTE_QUESTIONS, read_route_question
from boss_scenarios.files.skills import read_skill
from boss_scenarios.model.fields import name_list
from boss_scenarios.model.loadout import Loadout, State
from boss_scenarios.requirements.skills import with_notables
from boss_scenarios.routes.strats import evaluate
from gamerules.plumbing.documents import Faults, as_list, as_object, as_text, match_keys
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import show

_QUESTIONS = ("boss", "requires", *ROUTE_QUESTIONS)
_KEYS = (*_QUESTIONS, "loadout", "state", "settings", "skill", "notables", "overrides")


class _Asked(NamedTuple):
    """What a request says beside its question."""

    loadout: Loadout
    state: State | None
    keywords: Keywords


def answer_request(
    defaults: Keywords, folder: Path | None, request: dict[str, Any]
) -> Mapping[str, object]:
    """Return the answer to a request. One about rooms takes them from the `folder`."""
    faults = Faults()
    stated = {key: value for key, value in request.items() if value is not None}
    about_rooms = any(fold(key) in ROUTE_QUESTIONS for key in stated)
    keys = (*_KEYS, *ROUTE_KEYS) if about_rooms else _KEYS
    given = match_keys(stated, keys, faults, required=[] if about_rooms else ["loadout"])
    if sum(question in given for question in _QUESTIONS) != 1:
        faults.add(f"a request needs one of {', '.join(map(show, _QUESTIONS))}")
    ask = read_route_question(given, faults) if about_rooms else None
    if "boss" in given:
        with faults.at("boss"):
            boss = as_text(given["boss"])
    with warnings.catch_warnings(record=True, action="always") as caught:
        loadout, state, keywords = _read(given, defaults, faults)
        if ask:
            answer = ask(folder, loadout, state, keywords)
        elif "requires" in given:
            answer = evaluate(given["requires"], loadout, state=state, **keywords).to_json()
        else:
            answer = fight(boss, loadout, state=state, **keywords).to_json()
            answer["options"].sort(key=operator.itemgetter("scenario", "weapon"))
    answer["warnings"] = [*(str(each.message) for each in caught), *answer["warnings"]]
    return answer


def _read(given: dict[str, Any], defaults: Keywords, faults: Faults) -> _Asked:
    """Read the keys that every question takes, or raise with all the request's faults."""
    state, keywords = None, defaults.copy()
    with faults.at("loadout"):
        loadout = read_loadout(given.get("loadout", {}))
        if "state" in given:
            with faults.at("state"):
                state = read_state(given["state"], loadout)
    if "settings" in given:
        with faults.at("settings"):
            keywords["settings"] = read_settings(given["settings"], defaults["settings"])
    if (skill := given.get("skill")) is not None:
        with faults.at("skill"):
            keywords["skill"] = (
                builtin_skill(skill) if isinstance(skill, str) else read_skill(skill)
            )
    if (notables := given.get("notables")) is not None:
        with faults.at("notables"):
            names = name_list(notables if isinstance(notables, str) else as_list(notables))
            keywords["skill"] = with_notables(keywords["skill"], names)
    if "overrides" in given:
        with faults.at("overrides"):
            overrides = parse_overrides(as_object(given["overrides"]))
            keywords["data"] = overridden(defaults["data"], overrides)
    faults.raise_any()
    return _Asked(loadout, state, keywords)
