"""Our strategies catch a bug planted in a small downstream tool. Needs the `testing` extra.

The tool is a front end's camera, which follows the player by events instead of redrawing.
"""

from hypothesis import Phase, given, settings

from dungeon import events
from dungeon.strategies import maps, playthroughs


def follow(cell, happened):
    for event in happened:
        if isinstance(event, events.Moved):  # The bug: it should follow events.Teleported too.
            cell = event.cell
    return cell


@settings(max_examples=2000, derandomize=True, deadline=None, phases=[Phase.generate, Phase.shrink])
@given(playthroughs(maps=maps(types=["wall", "boulder", "portal", "key", "door"])))
def test_the_camera_stays_on_the_player(play):
    game = play.start()
    camera = follow(game.cell, game.play(play.actions))
    assert camera == game.cell


if __name__ == "__main__":
    try:
        test_the_camera_stays_on_the_player()
    except AssertionError as failure:
        print("Caught it.", *failure.__notes__, sep="\n")
    else:
        raise SystemExit("The bug was not found.")
