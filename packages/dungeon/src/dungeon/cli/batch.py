"""`dungeon batch`: the engine for tools in other languages."""

from collections import Counter
from typing import Any

from dungeon import Game, IllegalArgumentError, InvalidActionError, Mode, parse_map
from dungeon.files.rules_files import read_changes, rules_for
from dungeon.limits import MAX_BATCH_ACTIONS, MAX_BATCH_ENTITIES
from gamerules import LimitError
from gamerules.plumbing.batch import serve_batch
from gamerules.plumbing.documents import as_int, as_list, parse_document, read_keys

_READERS: dict[str, Any] = {
    "map": parse_map,
    "actions": as_list,
    "mode": lambda name: Mode.STANDARD if name is None else Mode(name),
    "rules": lambda data: None if data is None else parse_document(data, read_changes),
    "seed": lambda number: 0 if number is None else as_int(number),
    # A recorded case may be sent as it stands.
    **dict.fromkeys(("topic", "expect"), lambda _: None),
}


def batch() -> None:
    """Answer JSON requests, one a line, from standard input.

    A request has "map" and "actions", and may have "id", "mode", "rules" and "seed" (0).
    Its answer has "steps", the state after each action, and the map's "warnings".
    """
    serve_batch(_answer)


def _answer(request: dict[str, Any]) -> dict[str, object]:
    given: dict[str, Any] = {"mode": Mode.STANDARD, "rules": None, "seed": 0}
    given |= read_keys(request, _READERS, required=("map", "actions"))
    actions = given["actions"]
    if len(actions) > MAX_BATCH_ACTIONS:
        raise LimitError(f"the request is past the limit of {MAX_BATCH_ACTIONS:,} actions")

    level = given["map"]
    game = Game(level, given["mode"], rules=rules_for(level, given["rules"]), seed=given["seed"])
    steps, listed = [], 0
    for action in actions:
        steps.append(_step(game, action))
        listed += len(steps[-1]["entities"])
        # Counting the steps to come at this one's size refuses a request before the work is done.
        if listed + len(steps[-1]["entities"]) * (len(actions) - len(steps)) > MAX_BATCH_ENTITIES:
            raise LimitError(
                f"the answer would pass the limit of {MAX_BATCH_ENTITIES:,} entities over all its "
                f"steps: step {len(steps):,} of {len(actions):,} has {len(steps[-1]['entities']):,}"
            )
    return {"steps": steps, "warnings": list(map(str, level.warnings))}


def _step(game: Game, action: str) -> dict[str, Any]:
    outcome: dict[str, str | None] = {"error": None}
    try:
        game.apply(action)
    except IllegalArgumentError as error:
        outcome = {"error": "illegal_argument", "message": str(error)}
    except InvalidActionError as error:
        outcome = {"error": "invalid_action", "message": str(error)}
    return {
        "player": game.cell,
        "health": game.health,
        "inventory": dict(Counter(str(item.type) for item in game.inventory)),
        "entities": sorted(
            (entity.shown_type, *entity.cell)
            for entity in game.entities(walls=False)
            if entity.type != "player"
        ),
        "status": str(game.status),
        **outcome,
    }
