"""Reading rosters, settings and lineups back."""

from fractions import Fraction

import pytest
from minicon_databases import DELETED, MATCH, ROSTER, sql

from gamerules import GameRulesError
from minicon_sim import Settings, database

LINEUPS = MATCH.attacker.lineup, MATCH.defender.lineup
BAY = "(SELECT id FROM minicons WHERE name = 'Bay')"


def test_the_roster_and_a_players_own_come_back(engine):
    sql(engine, f"UPDATE owned_minicons SET health = 77 WHERE minicon_id = {BAY}")
    assert database.read_roster(engine) == ROSTER
    owned = database.read_roster(engine, player="ADA")
    assert {each.name: each.health for each in owned} == {"Ash": 40, "Bay": 77, "Coil": 30}
    database.add_player(engine, "cy")
    with pytest.raises(GameRulesError, match='"cy" owns no minicons'):
        database.read_roster(engine, "cy")
    sql(engine, f"UPDATE minicons SET {DELETED}")
    with pytest.raises(GameRulesError, match="has no minicons"):
        database.read_roster(engine)


def test_the_settings_hold_the_stored_multiplier(engine):
    sql(engine, "UPDATE constants SET value = 150 WHERE name = 'type_multiplier_numerator'")
    assert database.read_settings(engine) == Settings(type_multiplier=Fraction(3, 2))


def test_lineups_are_of_the_players_who_could_fight(engine):
    database.add_player(engine, "cy")
    assert database.read_lineups(engine) == dict(zip(("ada", "bo"), LINEUPS, strict=True))
    sql(engine, f"UPDATE owned_minicons SET health = 0 WHERE minicon_id = {BAY}")
    with pytest.warns(UserWarning, match='"ada" is left out: minicon "Bay": health'):
        assert list(database.read_lineups(engine)) == ["bo"]


@pytest.mark.filterwarnings("error")
def test_a_matchs_lineups_outlast_new_lineups_and_levels(engine, match_id):
    assert database.read_match_lineups(engine, match_id) == LINEUPS
    database.run_match(engine, match_id)
    database.set_lineup(engine, "ada", "Dun")
    sql(engine, "UPDATE owned_minicons SET health = health + 9")
    sql(engine, "UPDATE owned_perks SET perk_value = perk_value + 1")
    assert database.read_match_lineups(engine, match_id) == LINEUPS


def test_perks_that_have_changed_since_a_match_are_warned_of(engine, match_id):
    database.run_match(engine, match_id)
    sql(engine, "UPDATE owned_perks SET perk_value = perk_value + 1")
    with pytest.warns(UserWarning, match="do not give its log"):
        assert database.read_match_lineups(engine, match_id).attacker[0].perks[0].value == 3
    sql(engine, f"UPDATE minicons SET {DELETED} WHERE name = 'Bay'")
    with pytest.raises(GameRulesError, match='"Bay" is missing or deleted'):
        database.read_match_lineups(engine, match_id)


def test_a_game_has_the_size_that_is_demanded_or_else_the_commonest(engine):
    sql(engine, "UPDATE constants SET value = 150 WHERE name = 'type_multiplier_numerator'")
    database.add_player(engine, "cy", "Dun")
    settings = Settings(type_multiplier="3/2")
    assert database.read_game(engine) == database.StoredGame(ROSTER, 3, settings)
    sql(engine, "DELETE FROM lineups")
    assert database.read_game(engine).size is None
    sql(engine, "INSERT INTO constants (name, value) VALUES ('minicons_in_lineup', 4)")
    assert database.read_game(engine).size == 4


def test_players_come_back_with_their_trophies(engine):
    assert database.read_players(engine) == {"ada": MATCH.attacker, "bo": MATCH.defender}
    cy = database.add_player(engine, "cy", trophies=7)
    assert database.find_player(engine, "CY") == database.find_player(engine, cy.id) == cy
