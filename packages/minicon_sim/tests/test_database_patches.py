"""Patching a live game, on the game server's real tables."""

from concurrent.futures import ThreadPoolExecutor, wait

import attrs
import pytest
from minicon_arcadia import as_the_server_reads, rows_of
from minicon_databases import DELETED, ROSTER, contents, count, sql

from gamerules import GameRulesError
from minicon_sim import (
    Game,
    Perk,
    Roster,
    builtin_roster,
    database,
    load_roster,
    parse_roster,
    save_roster,
)

pytestmark = pytest.mark.filterwarnings("ignore:restart the game server", "ignore:no lootbox")

EMBER = "(SELECT id FROM minicons WHERE name = 'Ember')"
EMBERS_HEAL = f"(SELECT id FROM perks WHERE effect = 'HEAL' AND minicon_id = {EMBER})"
BUFF = Perk("hurt", "attack_buff", 7, [-1, 0, 1])


def edited(roster, name, **stats):
    return Roster(attrs.evolve(each, **stats) if each.name == name else each for each in roster)


def refusal(server, roster, **options):
    """The message with which both a preview and an import refuse, changing nothing."""
    before, messages = contents(server), set()
    for call in (database.preview_import, database.import_roster):
        with pytest.raises(GameRulesError) as raised:
            call(server, roster, **options)
        messages.add(str(raised.value))
    assert contents(server) == before
    [message] = messages
    return message


def marked_rows(server):
    return [row for rows in contents(server).values() for row in rows if row[3] is not None]


@pytest.mark.parametrize(
    "perks",
    [
        [attrs.evolve(BUFF, targets=[2]), Perk("start", "heal", 50, [0])],
        [BUFF],
        [Perk("dead", "damage", 9, [0, 1, 2, 3])],
    ],
    ids=["fewer targets", "fewer perks", "another perk"],
)
def test_the_server_reads_a_patched_minicon_as_it_was_written(server, arcadia, perks):
    for new in (perks, arcadia["Ember"].perks):
        patch = edited(database.read_roster(server), "Ember", perks=new)
        assert database.import_roster(server, patch, patch=True) == ("Ember",)
        assert as_the_server_reads(server, "ada") == rows_of(patch.minicons[:5])
        assert count(server, "targets") == len(rows_of(patch))
        assert count(server, "perks") == sum(len(each.perks) for each in patch)
        assert marked_rows(server) == []


def test_any_import_purges_what_the_last_release_only_marked(server, arcadia):
    sql(server, f"UPDATE targets SET {DELETED} WHERE perk_id = {EMBERS_HEAL}")
    sql(server, f"UPDATE owned_perks SET {DELETED} WHERE perk_id = {EMBERS_HEAL}")
    sql(server, f"UPDATE perks SET {DELETED} WHERE effect = 'HEAL' AND minicon_id = {EMBER}")
    patch = edited(arcadia, "Ember", perks=[BUFF])
    assert as_the_server_reads(server, "ada") == rows_of(arcadia.minicons[:5])
    with pytest.warns(UserWarning, match="removed 4 rows .* restart the game server"):
        assert database.import_roster(server, patch) == ()
    assert as_the_server_reads(server, "ada") == rows_of(patch.minicons[:5])
    assert marked_rows(server) == []


def test_init_purges_the_lineups_that_the_first_release_only_marked(server, arcadia):
    ada = "creator_id = (SELECT id FROM users WHERE username = 'ada')"
    sql(server, f"UPDATE lineups SET {DELETED} WHERE {ada}")
    columns = "creator_id, owned_minicon_id"
    shifted = f"SELECT position_no - 3, {columns} FROM lineups WHERE {ada} AND position_no > 3"
    sql(server, f"INSERT INTO lineups (position_no, {columns}) {shifted}")
    with pytest.warns(UserWarning, match="removed 5 rows"):
        database.create_schema(server)
    assert as_the_server_reads(server, "ada") == rows_of(arcadia.minicons[3:5])


def test_what_an_operator_has_marked_whole_is_not_purged(server):
    sql(server, f"UPDATE targets SET {DELETED} WHERE perk_id = {EMBERS_HEAL}")
    sql(server, f"UPDATE minicons SET {DELETED} WHERE name = 'Ember'")
    sql(server, f"UPDATE perks SET {DELETED} WHERE effect = 'DMG'")
    sql(server, f"UPDATE owned_minicons SET {DELETED}")
    sql(server, f"UPDATE owned_perks SET {DELETED}")
    sql(server, f"UPDATE lineups SET {DELETED} WHERE position_no = 2")
    before = contents(server)
    database.create_schema(server)
    assert contents(server) == before


@pytest.mark.parametrize(
    ("hotfix", "named"),
    [
        (
            "minicons SET base_attack = 400 WHERE name = 'Ember'",
            "Ember: attack was 450, is now 400, and would become 450",
        ),
        (
            "minicons SET type_id = (SELECT id FROM minicon_types WHERE name = 'WATER')",
            "Ember: type was fire, is now water",
        ),
        ("perks SET base_value = 5 WHERE effect = 'HEAL'", "Ember: start value was 50, is now 5,"),
        (
            f"targets SET target_val = 2 WHERE target_val = 1 AND perk_id = {EMBERS_HEAL}",
            "Ember: start targets was [-1, 1], is now [-1, 2]",
        ),
        (
            f"perks SET perk_trigger = 'KILL' WHERE effect = 'HEAL' AND minicon_id = {EMBER}",
            "Ember: kill effect was none, is now heal, and would become none",
        ),
        (f"minicons SET {DELETED} WHERE name = 'Ember'", "Ember has been removed or renamed"),
        ("minicons SET name = 'Amber' WHERE name = 'Ember'", "Ember has been removed or renamed"),
    ],
)
def test_a_patch_from_an_older_export_never_undoes_a_hotfix(server, hotfix, named):
    patch = edited(database.read_roster(server), "Krunk", health=1100)
    sql(server, f"UPDATE {hotfix}")
    assert named in refusal(server, patch, patch=True)
    assert named in refusal(server, patch, replace=True)
    assert "Ember" in database.import_roster(server, patch, patch=True, force=True)
    assert set(database.read_roster(server)["Ember"].perks) == set(patch["Ember"].perks)


def test_a_patch_that_keeps_the_hotfix_goes_in_and_may_be_sent_twice(server):
    export = database.read_roster(server)
    database.import_roster(server, edited(export, "Ember", attack=400), patch=True)
    assert database.import_roster(
        server, Roster([attrs.evolve(export["Krunk"], attack=1)]), patch=True
    ) == ("Krunk",)
    patch = Roster([attrs.evolve(export["Ember"], attack=400, health=999)])
    assert database.import_roster(server, patch, patch=True) == ("Ember",)
    assert database.import_roster(server, patch, patch=True) == ()


def test_a_hotfix_of_the_copies_alone_outlasts_a_patch_of_other_stats(server, arcadia):
    sql(server, f"UPDATE owned_minicons SET attack = 400 WHERE minicon_id = {EMBER}")
    sql(server, f"UPDATE owned_perks SET perk_value = 5 WHERE perk_id = {EMBERS_HEAL}")
    stronger, heal = attrs.evolve(BUFF, value=8), arcadia["Ember"].perks[1]
    patch = edited(arcadia, "Ember", health=999, perks=[stronger, heal])
    database.import_roster(server, patch, patch=True)
    fixed = edited(patch, "Ember", attack=400, perks=[stronger, attrs.evolve(heal, value=5)])
    assert as_the_server_reads(server, "ada") == rows_of(fixed.minicons[:5])


@pytest.mark.parametrize(
    ("hotfix", "stat"),
    [
        (f"owned_minicons SET attack = 400 WHERE minicon_id = {EMBER}", "attack is 450"),
        (f"owned_perks SET perk_value = 5 WHERE perk_id = {EMBERS_HEAL}", "start value is 50"),
    ],
)
def test_a_hotfix_of_the_copies_alone_is_not_overwritten(server, hotfix, stat):
    def patched(export):
        heal = attrs.evolve(export["Ember"].perks[1], value=60)
        return edited(export, "Ember", attack=460, perks=[BUFF, heal])

    database.set_lineup(server, "bo", "Ember@3", force=True)
    patch = patched(database.read_roster(server))
    assert len(database.preview_import(server, patch, patch=True).changes) == 2
    sql(server, f"UPDATE {hotfix}")
    assert f"Ember: {stat}, but not in players' copies" in refusal(server, patch, patch=True)
    later = patched(database.read_roster(server))
    assert database.import_roster(server, later, patch=True) == ("Ember",)
    assert as_the_server_reads(server, "ada") == rows_of(later.minicons[:5])


def test_an_export_with_no_record_does_not_undo_a_hotfix_that_the_copies_show(server, arcadia):
    sql(server, "UPDATE minicons SET base_attack = 400 WHERE name = 'Ember'")
    message = refusal(server, edited(arcadia, "Krunk", health=1100), patch=True)
    assert "Ember: attack is 400, but not in players' copies, and both would become 450" in message
    later = edited(database.read_roster(server), "Ember", attack=410)
    assert database.import_roster(server, later, patch=True) == ("Ember",)


@pytest.mark.parametrize(
    ("hotfix", "named"),
    [
        ({"attack": 400}, "attack is 400, and would become 450"),
        ({"perks": [BUFF]}, "start effect is none, and would become heal"),
        (
            "perks SET effect = 'DMG', updated_at = '2024-05-06 07:08:09' WHERE effect = 'HEAL'",
            "start effect is damage, and would become heal",
        ),
        (f"minicons SET {DELETED} WHERE name = 'Ember'", "has been removed or renamed"),
    ],
    ids=["a patched stat", "a patched perk", "the server's own edit", "a removal"],
)
def test_a_file_with_no_origin_does_not_undo_a_hotfix(server, arcadia, hotfix, named):
    if isinstance(hotfix, str):
        sql(server, f"UPDATE {hotfix}")
    else:
        database.import_roster(server, edited(arcadia, "Ember", **hotfix), patch=True)
    patch = edited(arcadia, "Krunk", health=1100)
    lines = refusal(server, patch, patch=True).splitlines()
    assert any("Ember" in line and named in line for line in lines)
    assert "Ember" in database.import_roster(server, patch, patch=True, force=True)


def test_past_matches_show_a_hotfix_that_left_no_other_trace(server, arcadia):
    database.set_lineup(server, "bo", "Ember@3, Krunk@2", force=True)
    database.start_match(server, "ada", "bo")
    patch = edited(arcadia, "Krunk", health=1100)
    assert database.preview_import(server, patch, patch=True).imported == ("Krunk",)
    sql(server, "UPDATE minicons SET base_attack = 400 WHERE name = 'Ember'")
    copies = f"attack = CASE level WHEN 1 THEN 400 ELSE 484 END WHERE minicon_id = {EMBER}"
    sql(server, f"UPDATE owned_minicons SET {copies}")
    assert refusal(server, patch, patch=True).splitlines()[1:-1] == [
        "  Ember has changed before and has no origin: attack is 400, and would become 450"
    ]
    kept = edited(patch, "Ember", attack=400)
    assert database.import_roster(server, kept, patch=True) == ("Krunk",)


def test_a_designers_own_column_named_origin_is_a_note(server, arcadia):
    patch = edited(arcadia, "Ember", health=999, origin="The northern forest")
    assert database.import_roster(server, patch, patch=True) == ("Ember",)


@pytest.mark.parametrize("backend", ["postgres", "mariadb"], indirect=True)
def test_a_hotfix_that_is_under_way_or_newer_than_the_snapshot_is_not_lost(server):
    patch = edited(database.read_roster(server), "Ember", health=999)
    old = server.connect().execution_options(isolation_level="REPEATABLE READ")
    with ThreadPoolExecutor() as pool, old, server.connect() as operator:
        database.read_roster(old)
        operator.exec_driver_sql("UPDATE minicons SET base_attack = 400 WHERE name = 'Ember'")
        waiting = pool.submit(database.import_roster, server, patch, patch=True)
        assert not wait([waiting], timeout=0.3).done
        operator.commit()
        assert "attack was 450, is now 400" in str(waiting.exception())
        with pytest.raises(database.DatabaseError, match=r"try again|could not serialize"):
            database.import_roster(old, patch, patch=True)
    assert database.read_roster(server)["Ember"].attack == 400


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
@pytest.mark.parametrize("suffix", [".json", ".csv", ".xlsx"])
def test_the_record_of_an_export_survives_a_file(server, tmp_path, suffix):
    path = tmp_path / f"live{suffix}"
    save_roster(database.read_roster(server), path)
    sql(server, "UPDATE minicons SET base_attack = 400 WHERE name = 'Ember'")
    assert "attack was 450, is now 400" in refusal(server, load_roster(path), patch=True)
    save_roster(database.read_roster(server, "ada"), path)
    assert "levelled copies" in refusal(server, load_roster(path), patch=True)


def test_an_export_goes_into_an_empty_database_and_a_copied_row_is_new(server, tmp_path):
    export = database.read_roster(server)
    database.create_schema(tmp_path / "copy.db")
    assert len(database.import_roster(tmp_path / "copy.db", export)) == 20
    twin = attrs.evolve(export["Ember"], name="Amber")
    assert database.import_roster(server, Roster([*export, twin]), patch=True) == ("Amber",)
    mixed_up = attrs.evolve(export["Ember"], name="Krunk")
    assert "Krunk has the origin of Ember" in refusal(server, Roster([mixed_up]), patch=True)
    cut_short = attrs.evolve(export["Ember"], origin=export["Ember"].origin[:40])
    assert 'the origin of "Ember" is damaged' in refusal(server, Roster([cut_short]), patch=True)


def test_a_players_minicons_never_become_the_base_stats(server):
    database.set_lineup(server, "ada", "Ember@3", force=True)
    hers = database.read_roster(server, "ada")
    for options in ({}, {"patch": True}, {"replace": True}, {"patch": True, "force": True}):
        assert "levelled copies" in refusal(server, hers, **options)
    # The last release's exports have no record.
    unmarked = Roster(attrs.evolve(each, origin="") for each in hers)
    for roster in (unmarked, edited(unmarked, "Ember", health=999)):
        message = refusal(server, roster, patch=True)
        assert '"Ember" has the stats of a player\'s copy of level 3' in message


def test_another_games_roster_and_a_misspelt_patch_are_refused(server, arcadia):
    for options in ({}, {"patch": True}, {"replace": True}):
        assert "is for an empty database" in refusal(server, builtin_roster(), **options)
    tuned = edited(builtin_roster(), "Cinder", health=1)
    assert "none of this patch's minicons is stored" in refusal(server, tuned, patch=True)
    misspelt = Roster([attrs.evolve(arcadia["Ember"], name="Embre", health=1)])
    assert 'did you mean "Ember"' in refusal(server, misspelt, patch=True)
    sql(server, "UPDATE minicons SET name = 'EMBER' WHERE name = 'Krunk'")
    assert "two stored minicons are named" in refusal(server, arcadia, patch=True)


def test_a_preview_names_each_change_and_counts_the_copies(server, arcadia):
    shared, before = arcadia.minicons[3], contents(server)
    patch = edited(edited(arcadia, "Ember", perks=[BUFF]), shared.name, attack=7)
    report = database.preview_import(server, Roster([*patch, ROSTER["Ash"]]), patch=True)
    assert str(report).splitlines() == [
        "Minicons: 3 to import, 18 unchanged.",
        "Ember: start effect heal -> none, start value 50 -> none, "
        "start targets [-1, 1] -> none (1 copy)",
        f"{shared.name}: attack {shared.attack} -> 7 (2 copies)",
        "New: Ash",
        "Players' copies: 3, at their levels.",
        f"Taken at their word, with no origin: Ember, {shared.name}",
        "This was a dry run: nothing was stored.",
    ]
    assert contents(server) == before


HEAL = {"trigger": "start", "effect": "heal", "value": 1, "targets": [0]}
HEN = {"name": "Hen", "type": "fire", "health": 4, "attack": 3, "perks": [HEAL]}


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("game", "minicon", "feature"),
    [
        ({"types": {"fire": {"fire": 2}}}, {}, "type"),
        ({"budget": 7}, {}, "budget"),
        ({"round_limit": 40}, {}, "round limit"),
        ({}, {"cost": 2}, "cost"),
        ({}, {"perks": []}, "perk"),
        ({}, {"perks": [HEAL, HEAL]}, "trigger"),
        ({}, {"perks": [HEAL | {"times": 1}]}, "times"),
        ({}, {"perks": [HEAL | {"targets": ["weakest"]}]}, "target"),
        ({}, {"perks": [HEAL | {"effect": "shield"}]}, "shield"),
        ({}, {"perks": [{"trigger": "dead", "effect": "summon", "minicon": HEN}]}, "summon"),
    ],
)
def test_a_roster_with_more_than_arcadias_rules_is_refused(engine, game, minicon, feature):
    roster = parse_roster({"version": 2, "game": game, "minicons": [HEN | minicon]})
    rule, _, used = refusal(engine, roster, force=True).partition(", but:")
    assert rule == "the database holds Arcadia's rules alone"
    assert feature in used


def test_a_roster_for_another_size_of_lineup_is_refused(server, arcadia):
    message = refusal(server, attrs.evolve(arcadia, game=Game(size=3)), patch=True)
    assert message == "this roster is for lineups of 3, and minicons_in_lineup is 5"
    assert database.import_roster(server, attrs.evolve(arcadia, game=Game(size=5))) == ()
