"""The schema, rosters, players and lineups."""

import attrs
import pytest
from minicon_databases import DELETED, MATCH, ROSTER, contents, count, sql

from gamerules import GameRulesError, LimitError
from minicon_sim import Perk, Roster, builtin_roster, database

NEW_ASH = attrs.evolve(ROSTER["Ash"], health=99, perks=[Perk("kill", "heal", 6, [0, -1])])
ELM = attrs.evolve(ROSTER["Dun"], name="Elm")


def test_creating_and_importing_again_changes_nothing(engine):
    sql(engine, "UPDATE constants SET value = 7")
    before = contents(engine)
    database.create_schema(engine)
    assert database.import_roster(engine, ROSTER) == ()
    assert contents(engine) == before


def test_the_whole_builtin_roster_comes_back_as_it_went_in(engine):
    roster = builtin_roster()
    names = tuple(minicon.name for minicon in roster)
    assert database.import_roster(engine, roster, force=True) == names
    database.set_lineup(engine, "ada", names)
    match = database.read_match(engine, database.start_match(engine, "ada", "bo"))
    assert match.attacker.lineup == roster.minicons


def test_words_are_stored_as_the_game_server_spells_them(engine):
    assert set(sql(engine, "SELECT perk_trigger, effect FROM perks")) == {
        ("START", "DMG"),
        ("HURT", "HEAL"),
        ("DEAD", "DMG"),
        ("KILL", "ATKBUFF"),
        ("START", "ATKDEBUFF"),
    }


def test_a_changed_minicon_is_stored_only_when_asked(engine, match_id):
    database.run_match(engine, match_id)
    roster, before = Roster([ELM, NEW_ASH, ROSTER["Bay"]]), contents(engine)
    with pytest.raises(GameRulesError, match='"Ash" is already stored with other stats'):
        database.import_roster(engine, roster)
    assert contents(engine) == before
    assert database.import_roster(engine, roster, replace=True) == ("Elm", "Ash")
    match = database.read_match(engine, match_id)
    assert match.attacker.lineup[0] == match.defender.lineup[2] == NEW_ASH
    assert database.import_roster(engine, roster) == ()
    assert database.read_result(engine, match_id).lineups.attacker[0].health == 40


def test_a_deleted_minicon_cannot_be_fielded_until_it_is_imported_again(engine):
    sql(engine, f"UPDATE minicons SET {DELETED} WHERE name = 'Bay'")
    assert database.list_players(engine)[0].lineup == ("Ash", "Coil")
    with pytest.raises(GameRulesError, match='unknown minicon "Bay"'):
        database.set_lineup(engine, "bo", "Bay")
    assert database.import_roster(engine, ROSTER) == ("Bay",)
    assert database.set_lineup(engine, "bo", "Bay").lineup == ("Bay",)


def test_the_largest_figure_is_kept_exactly_and_one_more_is_refused(engine):
    giant = attrs.evolve(ELM, health=2**63 - 1, attack=2**63 - 1)
    with pytest.raises(LimitError, match=r'"Elm": health is .* past the limit'):
        database.import_roster(engine, Roster([attrs.evolve(giant, health=2**63)]))
    database.import_roster(engine, Roster([giant]))
    database.set_lineup(engine, "ada", "Elm")
    key = database.start_match(engine, "ada", "bo")
    database.run_match(engine, key)
    assert database.read_result(engine, key).lineups.attacker[0].health == 2**63 - 1


def test_a_new_lineup_keeps_the_copies_already_owned(engine, match_id):
    sql(engine, "UPDATE owned_minicons SET health = 77")
    player = database.set_lineup(engine, " ADA ", ["dun", "ash", "Ash"])
    assert str(player) == f"Player {player.id}, ada, 1200 trophies: Dun, Ash, Ash"
    lineup = database.read_match(engine, match_id).attacker.lineup
    assert [minicon.health for minicon in lineup] == [45, 77, 77]


def test_a_deleted_copy_comes_back_new(engine, match_id):
    sql(engine, f"UPDATE owned_minicons SET health = 77, {DELETED}")
    database.set_lineup(engine, "ada", "Ash, Bay, Coil")
    database.set_lineup(engine, "bo", "Coil, Dun, Ash")
    assert database.read_match(engine, match_id) == MATCH


def test_bad_players_and_lineups_change_nothing(engine):
    sql(engine, f"UPDATE users SET {DELETED} WHERE username = 'bo'")
    before = contents(engine)
    for name, lineup, trophies, message in [
        ("A-d-a", "Ash", 0, 'already a player named "ada"'),
        ("bo", "Ash", 0, "belongs to a deleted player"),
        (" ", "Ash", 0, "needs a name"),
        ("x" * 201, "Ash", 0, "limit of 200 characters"),
        ("a\0b", "Ash", 0, "no database can hold"),
        ("a\udc80", "Ash", 0, "no database can hold"),
        ("cy", "Ash, Bey", 0, 'did you mean "Bay"'),
        ("cy", ["Ash"] * 101, 0, "limit of 100"),
        ("cy", "Ash", -1, "at least 0"),
        ("cy", "Ash", 2**63, "past the limit"),
    ]:
        with pytest.raises(GameRulesError, match=message):
            database.add_player(engine, name, lineup, trophies=trophies)
    for name, lineup, message in [("ada", "", "not be empty"), ("bo", "Ash", "unknown player")]:
        with pytest.raises(GameRulesError, match=message):
            database.set_lineup(engine, name, lineup)
    assert contents(engine) == before
    assert [player.name for player in database.list_players(engine)] == ["ada"]


def test_names_stay_text(engine):
    names = ["'); DROP TABLE users; --", '%s :x ? \\ "', "Zoë 🦊", "Zoe 🦊", "\x1b[2J", "é" * 200]
    database.import_roster(engine, Roster(attrs.evolve(ELM, name=name) for name in names))
    for name in names:
        player = database.add_player(engine, name, [name])
        key = database.start_match(engine, name, "bo")
        database.run_match(engine, key)
        [record] = database.list_matches(engine, player=name)
        assert player.name == player.lineup[0] == record.attacker == name
        assert database.read_result(engine, key).lineups.attacker[0].name == name
        assert "\x1b" not in f"{player} {record}"
    assert count(engine, "users") == 2 + len(names)


@pytest.mark.parametrize("backend", ["mariadb"], indirect=True)
def test_tables_are_not_made_where_that_would_commit_the_callers_work(engine):
    with engine.connect() as connection, pytest.raises(database.DatabaseError, match="commits"):
        database.create_schema(connection)
