"""What an author wrote beside the level survives, and a slip in a key is refused."""

import json

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dungeon import (
    BadFileError,
    Comment,
    Game,
    Notes,
    format_game,
    format_map,
    parse_game,
    parse_map,
)

HINT = "Mind the door. " * 40 + "Really."
ANNOTATED = f"""\
; {HINT}
; A second line.

; By a careful author.

version: 2
; The goal came last.
goal: exit

rules:
  ; A wide blast.
  bomb_radius = 3

map:
  @1IE
  ; The cellar:
  ;   indented
  ..Z.

; Locks are numbered.
legend:
  1 = key key=1
  ; The only door.
  I = door key=1
  @ = player
  E = exit
  Z = zombie_toast
; The end.
"""
PLAYER = {"x": 0, "y": 0, "type": "player"}


def texts(level):
    return level.notes.hint, [comment.text for comment in level.notes.comments]


def test_a_text_map_is_written_back_with_each_comment_and_character_in_its_place():
    level = parse_map(ANNOTATED)
    assert level.notes.hint == f"{HINT}\nA second line."
    assert format_map(level) == ANNOTATED


def test_comments_outlive_what_they_stood_above():
    level = parse_map(ANNOTATED)
    edited = attrs.evolve(level, height=1, entities=level.entities[:2], goal=None, rules=None)
    hint, comments = texts(parse_map(format_map(edited)))
    assert (hint, sorted(comments)) == (level.notes.hint, sorted(texts(level)[1]))


def test_notes_pass_through_json_and_through_a_save():
    level = parse_map(ANNOTATED)
    back = parse_map(format_map(parse_map(format_map(level, "json"))))
    assert texts(back) == texts(level) == texts(parse_game(format_game(Game(level))).map)


def test_a_json_map_s_comments_are_kept_and_make_no_hint():
    text = json.dumps({"comment": "see http://a/*b*/", "entities": [PLAYER]})
    level = parse_map(f"// first\n{text} /* last */")
    assert texts(parse_map(format_map(level))) == ("", ["see http://a/*b*/", "first", "last"])


@given(st.text(), st.text(), st.lists(st.text(max_size=1), min_size=2, max_size=2))
def test_no_note_can_change_the_level(hint, comment, symbols):
    level = parse_map("goal: exit\nmap: @Ew#")
    pairs = tuple(zip(symbols, ["wood", "exit"], strict=True))
    noted = attrs.evolve(level, notes=Notes(hint, (Comment(comment, "map", "0"),), pairs))
    assert parse_map(format_map(noted)) == level


def test_convert_names_what_it_does_not_keep(cli, tmp_path):
    entities = [PLAYER, {"x": 1, "y": 0, "type": "boulder_2"}]
    (tmp_path / "a.json").write_text(json.dumps({"mode": "hard", "entities": entities}))
    err = cli("convert", tmp_path / "a.json").err
    assert err.endswith('not kept: the variant "boulder_2", the key "mode"\n')


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("goal-conditon", "goal-condition"),
        ("goals", "goal-condition"),
        ("widht", "width"),
        ("map_height", "height"),
        ("rule", "rules"),
    ],
)
def test_a_slip_for_a_key_of_the_map_is_refused(typed, meant):
    with pytest.raises(BadFileError, match=f'{typed}: unknown key .* did you mean "{meant}"'):
        parse_map({"entities": [PLAYER], typed: 3})


@pytest.mark.parametrize(
    ("kind", "typed", "meant"),
    [
        ("portal", "color", "colour"),
        ("door", "kye", "key"),
        ("key", "keyId", "key"),
        ("switch_door", "logc", "logic"),
    ],
)
def test_a_slip_for_an_entity_s_detail_is_refused(kind, typed, meant):
    entity = {"x": 1, "y": 0, "type": kind, typed: 1}
    with pytest.raises(BadFileError, match=rf'entities\[1\].{typed}: .* did you mean "{meant}"'):
        parse_map({"entities": [PLAYER, entity]})


def test_a_key_that_is_no_slip_is_only_a_warning():
    level = parse_map({"entities": [PLAYER], "files": 1, "width": 2, "widths": 3})
    assert len(level.warnings) == 2
