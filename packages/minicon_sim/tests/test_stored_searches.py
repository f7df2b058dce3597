"""The searches on a database's game: its roster, size, multiplier, players and trophies."""

import itertools
import json

import pytest
import sqlalchemy as sa
from minicon_builders import con, minicon
from minicon_databases import sql
from minicon_games import SKEWED

from minicon_sim import Match, Player, Roster, Settings, database, load_roster, play
from minicon_sim.analysis import balance, meta

DOUBLE = Settings(type_multiplier=2)


def stored(tmp_path, roster, players):
    database.create_schema(path := tmp_path / "game.db")
    database.import_roster(path, roster)
    for name, (lineup, trophies) in players.items():
        database.add_player(path, name, lineup, trophies=trophies)
    return path


@pytest.fixture
def db(tmp_path):
    path = stored(tmp_path, SKEWED, {"ada": ([each.name for each in SKEWED.minicons[:2]], 0)})
    engine = sa.create_engine(f"sqlite:///{path}")
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE constants SET value = 200 WHERE value = 120"))
    engine.dispose()
    return path


def answer(*words):
    return json.loads(minicon(*words, "--json").stdout)


def test_the_roster_size_and_multiplier_come_from_the_database(db):
    few = "--matches", 300, "--seed", 1
    expected = balance(SKEWED, size=2, settings=DOUBLE, matches=300, seed=1).to_json()
    assert answer("balance", "--db", db, *few) == expected
    assert answer("report", "--db", db, *few)["study"] == expected
    assert (
        answer("meta", "--db", db)["mix"] == meta(SKEWED, size=2, settings=DOUBLE).to_json()["mix"]
    )
    given = answer("balance", "--db", db, *few, "--size", 3, "--type-multiplier", 1.2)
    assert given == balance(SKEWED, size=3, matches=300, seed=1).to_json()


def test_a_tuned_export_keeps_its_record_and_so_cannot_undo_a_hotfix(db, tmp_path):
    patch, hotfix = tmp_path / "patch.json", tmp_path / "hotfix.json"
    tuned = answer("tune", "--db", db, "--band", 10, "--seed", 1, "-o", patch)
    assert tuned["comparison"]["after"]["size"] == 2
    assert tuned["comparison"]["after"]["settings"]["type_multiplier"] == "2"
    origins = [each.origin for each in database.read_roster(db)]
    assert all(origins) and [each.origin for each in load_roster(patch)] == origins

    live, name = database.read_roster(db).to_json(), tuned["edits"][0]["minicon"]
    next(each for each in live["minicons"] if each["name"] == name)["health"] += 1
    hotfix.write_text(json.dumps(live))
    assert minicon("db", "import", hotfix, "--patch", "--db", db).returncode == 0
    late = minicon("db", "import", patch, "--patch", "--db", db)
    assert late.returncode == 2 and name in late.stderr


@pytest.mark.slow
def test_the_game_servers_own_tables_are_studied_tuned_and_patched(server, arcadia, tmp_path):
    db, patch = ("--db", server.url.render_as_string(hide_password=False)), tmp_path / "patch.xlsx"
    sql(server, "UPDATE constants SET value = 200 WHERE value = 120")
    expected = balance(arcadia, size=5, settings=DOUBLE, matches=300, seed=1).to_json()
    assert answer("balance", *db, "--matches", 300, "--seed", 1) == expected
    mix = meta(arcadia, size=2, settings=DOUBLE).to_json()["mix"]
    assert answer("meta", *db, "--size", 2)["mix"] == mix
    goals = "--band", 8, "--max-share", 100, "--max-draws", 100, "--matches", 5000, "--seed", 1
    assert answer("tune", *db, "--size", 2, *goals, "-o", patch)["edits"]
    assert minicon("db", "import", patch, "--patch", *db).returncode == 0
    assert database.read_roster(server) == load_roster(patch) != arcadia


@pytest.mark.parametrize("side", ["attacker", "defender"])
def test_stored_trophies_decide_who_has_priority(side, tmp_path):
    # Whoever casts first takes the edge off the other's heal, or heals before it is hurt.
    roster = Roster(
        [
            con(3, 1, "start damage 3 0", name="Quick"),
            con(3, 1, "start attack_buff 2 0,1", name="Keen"),
            con(4, 1, "start heal 3 0", name="Mend"),
            con(2, 2, "dead damage 2 0", "kill heal 2 1", name="Bomb"),
        ]
    )
    rivals = {"low": ("Quick,Bomb", 1), "level": ("Quick,Bomb", 5), "high": ("Mend,Quick", 9)}
    path = stored(tmp_path, roster, {"me": ("Quick,Keen,Mend,Bomb", 5)} | rivals)

    def points(lineup, rival, trophies):
        pair = Player(lineup, trophies), Player(roster.lineup(rivals[rival][0]), rivals[rival][1])
        winner = play(Match(*(pair if side == "attacker" else pair[::-1]))).winner
        return {side: 100, "draw": 50}.get(winner, 0)

    lineups = list(itertools.permutations(roster, 2))
    assert any(points(each, "low", 0) != points(each, "low", 5) for each in lineups)
    for names in [*([name] for name in rivals), list(rivals)]:
        flags = "--player", "id:1", "--players", ",".join(names), "--as", side, "--top", 99
        best = answer("counter", "--db", path, *flags)["best"]
        assert {roster.lineup(each["lineup"]): each["score"] for each in best} == pytest.approx(
            {each: sum(points(each, name, 5) for name in names) / len(names) for each in lineups}
        )
