"""Answering one request of the `batch` command."""

import operator
from collections.abc import Mapping
from typing import Any

from boss_scenarios.files.loadouts import read_loadout, read_settings, read_state
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.loadout import DEFAULT_SETTINGS
from boss_scenarios.rules.fighting import fight
from boss_scenarios.rules.judging import evaluate
from gamerules.plumbing.documents import Faults, as_text, match_keys

_KEYS = ("boss", "requires", "loadout", "settings", "state")


def answer_request(data: Dataset, request: dict[str, Any]) -> Mapping[str, object]:
    """Return the answer to a request about a `boss`, or about what something `requires`."""
    faults, settings, state = Faults(), DEFAULT_SETTINGS, None
    stated = {key: value for key, value in request.items() if value is not None}
    given = match_keys(stated, _KEYS, faults, required=["loadout"])
    if ("boss" in given) == ("requires" in given):
        faults.add('a request needs either "boss" or "requires"')
    if "loadout" in given:
        with faults.at("loadout"):
            loadout = read_loadout(given["loadout"])
            if "state" in given:
                with faults.at("state"):
                    state = read_state(given["state"], loadout)
    if "settings" in given:
        with faults.at("settings"):
            settings = read_settings(given["settings"])
    if "boss" in given:
        with faults.at("boss"):
            boss = as_text(given["boss"])
    faults.raise_any()
    if (requires := given.get("requires")) is not None:
        return evaluate(requires, loadout, settings=settings, state=state, data=data).to_json()
    answer = fight(boss, loadout, settings=settings, state=state, data=data).to_json()
    answer["options"].sort(key=operator.itemgetter("scenario", "weapon"))
    return answer
