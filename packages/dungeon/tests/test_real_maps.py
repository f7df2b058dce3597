"""Maps from many public implementations of the course game."""

import json
import random
import re

import pytest

from dungeon import BadFileError, Game, Mode, format_map, load_map, parse_map

WARNED = {
    "negative",
    "outside-size",
    "trailing-comma",
    "extra-field",
    "wire-logic",
    "portal-unpaired",
    "factor-zero",
    "in-wall",
    "goal-no-exit",
    "goal-vacuous",
}


@pytest.fixture(scope="module")
def rows(reference):
    folder = reference / "dungeon" / "maps"
    index = json.loads((folder / "index.json").read_text())
    return [{**row, "path": folder / row["path"]} for row in index]


@pytest.fixture(scope="module")
def loaded(rows):
    return [(row, load_map(row["path"])) for row in rows if row["expect"] == "loads"]


def test_each_map_loads_with_all_its_entities(loaded):
    assert len(loaded) > 200
    for row, level in loaded:
        assert len(Game(level).entities()) == row["entities"], row


def test_exactly_the_doubtful_maps_get_warnings(loaded):
    for row, level in loaded:
        why = set(row["why"].split(", "))
        locks = [each for each in level.warnings if re.match("the (door|key) [hn]", each.message)]
        unfed = [each for each in level.warnings if "feeds it" in each.message]
        assert (len(level.warnings) > len(locks + unfed)) == bool(WARNED & why), row
        assert not locks or why & {"lock-unmatched", "door-without-id", "key-without-id"}, row


def test_each_bad_file_is_refused_by_name_for_its_reason(rows):
    reasons = {
        "not-json": r"line \d+, column \d+: not JSON",
        "unknown-type": r"entities\[\d+\]\.type",
        "unknown-goal": "unknown goal .* expected one of",
        "no-entities": "looks like a settings file",
    }
    refused = [row for row in rows if row["expect"] == "refused"]
    assert refused
    for row in refused:
        with pytest.raises(BadFileError, match=reasons[row["why"]]) as caught:
            load_map(row["path"])
        assert str(caught.value).startswith(str(row["path"]))


def test_each_map_converts_without_loss(loaded):
    for row, level in loaded:
        assert parse_map(format_map(parse_map(format_map(level)), "json")) == level, row


@pytest.mark.parametrize("mode", Mode)
def test_each_map_survives_200_random_ticks(loaded, mode):
    chooser = random.Random(mode.value)
    for row, level in loaded:
        game = Game(level, mode, seed=1)
        for _ in range(200):
            if game.status == "playing":
                game.apply(chooser.choice(game.legal_actions()))
        ids = [each.id for each in (*game.entities(), *game.inventory)]
        assert len(set(ids)) == len(ids), row
        assert (game.goals == "") == (game.status == "won"), row
