"""Levels, wherever a name goes."""

import pytest
from minicon_builders import con

from gamerules import GameRulesError
from minicon_sim import Roster, parse_match

OGRE = con(1040, 99, "hurt heal 9 0", "kill heal 19 0", name="Ogre")


def test_each_level_rounds_down_anew():
    top = OGRE.at_level(5)
    assert (top.health, top.attack, [perk.value for perk in top.perks]) == (1521, 141, [9, 26])
    assert OGRE.at_level(1) == OGRE


def test_a_name_may_carry_a_level():
    odd = con(5, 5, name="Ogre@2")
    roster = Roster([OGRE, odd])
    assert roster.lineup("ogre @ 3, Ogre@2, Ogre@2@3") == (OGRE.at_level(3), odd, odd.at_level(3))
    sides = {"attacker": {"lineup": ["Ogre@4"]}, "defender": {"lineup": ["Ogre"]}}
    assert parse_match(sides, roster=roster).attacker.lineup == (OGRE.at_level(4),)


@pytest.mark.parametrize(
    ("name", "message"),
    [("Ogre@0", "at least 1"), ("Ogre@6", "at most 5"), ("Ogre@x", "whole"), ("Ogr@2", '"Ogre"')],
)
def test_a_bad_level_is_refused(name, message):
    with pytest.raises(GameRulesError, match=message):
        Roster([OGRE])[name]
