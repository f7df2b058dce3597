"""An exact simulator for the minicon auto-battler, and for others of its kind.

>>> roster = builtin_roster()
>>> result = play(Match(roster.lineup("Cinder, Brine"), roster.lineup("Gravel")))
>>> result.winner
Winner.ATTACKER
"""

from minicon_sim.files.logs import load_log, load_replay, parse_log, parse_replay, save_log
from minicon_sim.files.matches import load_match, parse_match, save_match
from minicon_sim.files.opponents import load_field, parse_field
from minicon_sim.files.rosters import builtin_roster, load_roster, parse_roster, save_roster
from minicon_sim.model.events import (
    Action,
    Death,
    Ending,
    Event,
    Position,
    Reason,
    Round,
    Stage,
    Winner,
)
from minicon_sim.model.game import Game
from minicon_sim.model.log import Log
from minicon_sim.model.match import Match, Player, Settings, Side
from minicon_sim.model.minicons import Effect, Minicon, Perk, Profile, Target, Trigger
from minicon_sim.model.opponents import Field, Opponent
from minicon_sim.model.results import Figures, Outcome, Result, Sides
from minicon_sim.model.roster import Roster
from minicon_sim.model.types import Type, TypeChart
from minicon_sim.narration import narrate
from minicon_sim.rules.battle import Battle, play
from minicon_sim.rules.rebuilding import rebuild

__all__ = [
    "Action",
    "Battle",
    "Death",
    "Effect",
    "Ending",
    "Event",
    "Field",
    "Figures",
    "Game",
    "Log",
    "Match",
    "Minicon",
    "Opponent",
    "Outcome",
    "Perk",
    "Player",
    "Position",
    "Profile",
    "Reason",
    "Result",
    "Roster",
    "Round",
    "Settings",
    "Side",
    "Sides",
    "Stage",
    "Target",
    "Trigger",
    "Type",
    "TypeChart",
    "Winner",
    "builtin_roster",
    "load_field",
    "load_log",
    "load_match",
    "load_replay",
    "load_roster",
    "narrate",
    "parse_field",
    "parse_log",
    "parse_match",
    "parse_replay",
    "parse_roster",
    "play",
    "rebuild",
    "save_log",
    "save_match",
    "save_roster",
]
