"""A course client's skin and language, with whatever they lack filled in."""

from typing import Any

from dungeon.pictures.sprites import sprites
from gamerules import GameRulesError
from gamerules.plumbing.documents import as_int

SKIN = "default"
LANGUAGE = "en_US"
_MAX_PIXELS = 999

_PIXELS = 16
_FONT = "blank.ttf"
_TEXT_COLOUR = "#ffffff"
# Names that borrow another's image.
_STAND_INS = {
    "door_open": "door_unlocked",
    "switch_door_open": "switch_door_unlocked",
    "enemies": "mercenary",
    "boulders": "boulder",
}
_NOT_ENTITIES = ("floor", "item_box", "ally", "switch_on")

_ENGLISH = {
    "main_menu": {
        "font": _FONT,
        "title": "Dungeon Mania",
        "subtitle_1": "Move with W, A, S and D",
        "subtitle_2": "Click an item to use it",
        "game_mode": "Mode",
        "buttons": {
            "generate_game": "New maze",
            "new_game": "New game",
            "load_game": "Load",
            "credits": "Credits",
            "quit_game": "Quit",
        },
        "on_exit": {"title": "Goodbye", "message": "You can close this tab."},
    },
    "game": {
        "font": _FONT,
        "build": "Build",
        "inventory": "Inventory",
        "main_menu": "Menu",
        "save": "Save",
    },
}


def filled_language(language: dict[str, Any]) -> dict[str, Any]:
    return _filled(language, _ENGLISH)


def filled_skin(skin: dict[str, Any]) -> dict[str, Any]:
    skin = _filled(skin, {"game": {"resolution_px": _PIXELS}, "entities": {}})
    pixels, theirs = _pixels(skin["game"]["resolution_px"]), skin["entities"]
    ours = {name: f"sprites/{pixels}/{name}.svg" for name in sprites()}
    entities = {name: path for name, path in ours.items() if name not in _NOT_ENTITIES}
    for name, stand_in in _STAND_INS.items():
        entities[name] = theirs.get(stand_in) or ours.get(name) or ours[stand_in]
    whole = {
        "main_menu": {"background_image": ours["wall"], "text_color": _TEXT_COLOUR},
        "game": {
            "background_image": ours["floor"],
            "item_box": ours["item_box"],
            "text_color": "#1d2029",
        },
        "entities": entities,
    }
    return _filled(skin, whole)


def portal_names(skin: dict[str, Any]) -> dict[str, str]:
    """Return the skin's own name for each colour of portal that it draws, as `portal_RED`."""
    return {
        name.removeprefix("portal_").casefold(): name
        for name, image in _filled(skin, {"entities": {}})["entities"].items()
        if name.startswith("portal_") and image
    }


def _pixels(resolution: object) -> int:
    """Return the size for our sprites. Whether the skin's own value will do is up to its client."""
    try:
        return max(1, min(as_int(resolution), _MAX_PIXELS))
    except GameRulesError:
        return _PIXELS


def _filled(given: object, defaults: dict[str, Any]) -> dict[str, Any]:
    filled = dict(given) if isinstance(given, dict) else {}
    for key, default in defaults.items():
        if isinstance(default, dict):
            filled[key] = _filled(filled.get(key), default)
        elif filled.get(key) is None:
            filled[key] = default
    return filled
