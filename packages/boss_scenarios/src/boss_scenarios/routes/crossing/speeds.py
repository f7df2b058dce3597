"""How fast Samus is after a run, and how long the run takes. The tables are sm-json-data's.

A speed is her extra run speed in sixteenths of a pixel a frame, so the data's `$2.0` is 0x20.
"""

import itertools
import math
import re
from fractions import Fraction
from typing import NamedTuple

from boss_scenarios.routes.crossing.doorway import Argument
from gamerules import GameRulesError
from gamerules.plumbing.text import show

TOP_SPEED = 0x70
TOP_SPEED_UNBOOSTED = 0x20
TURN_AND_POSITION_FRAMES = 20

_SHINECHARGE_FRAMES = 85
_FULL_DASH_TILES = Fraction(313, 10)
_STARTING_TILES_A_FRAME = 0.125
_CLOSED_END = Fraction(9, 16)

_AIR_SPEED = 0x15
# By the whole tiles of a runway. Where the speed rests on her subpixel, the lower one counts.
_WALL_TO_DOOR = bytes.fromhex(
    "00 07 0D 11 15 19 1D 20 23 27 29 2D 2F 32 35 37 3A 3C 3F 41 44 46"
    "48 4A 4C 4F 51 53 55 57 59 5A 5C 5E 60 62 64 65 67 69 6B 6C 6E 70"
)
_OPEN_END_TO_DOOR = bytes.fromhex(
    "00 0B 0F 13 17 1B 1E 22 25 28 2B 2E 31 34 36 39 3B 3E 40 42 45 47"
    "49 4B 4D 50 52 54 56 58 5A 5B 5D 5F 61 63 65 66 68 6A 6B 6D 6F 70"
)
_WALL_TO_OPEN_END = bytes.fromhex(
    "00 0A 0E 12 16 1A 1E 21 24 27 2A 2D 30 33 35 38 3A 3D 3F 42 44 46"
    "48 4A 4D 4F 51 53 55 57 59 5B 5C 5E 60 62 64 65 67 69 6B 6C 6E 70"
)
_LONGEST_SHORTCHARGE = 30
_SLOWEST_BLUE = {11: 7, 12: 11, 13: 15, 14: 18, 15: 22, 16: 27, 17: 30, 20: 55, 25: 72, 30: 89}
# By the shortest runway that a player can charge on, and then by the runway that she has.
_FASTEST_BLUE = {
    25: {25: 0x49, 30: 0x59},
    20: {20: 0x3A, 25: 0x4B, 30: 0x59},
    16: {16: 0x23, 17: 0x29, 20: 0x3C, 25: 0x4C, 30: 0x59},
    15: {15: 0x1B, 16: 0x2B, 17: 0x2D, 20: 0x3E, 25: 0x4D, 30: 0x59},
    14: {14: 0x1A, 15: 0x29, 16: 0x31, 17: 0x33, 20: 0x40, 25: 0x4E, 30: 0x59},
    13: {13: 0x12, 14: 0x24, 15: 0x2B, 16: 0x33, 17: 0x38, 20: 0x41, 25: 0x4E, 30: 0x59},
    11: {11: 7, 12: 11, 13: 0x1E, 14: 0x2A, 15: 0x2F, 16: 0x35, 17: 0x3A, 20: 0x42, 25: 0x4E}
    | {30: 0x59},
}


class Speeds(NamedTuple):
    """A range of speeds, which is empty if `least` is above `most`."""

    least: int
    most: int

    @property
    def possible(self) -> bool:
        """Whether any speed is in the range."""
        return self.least <= self.most

    def within(self, *conditions: Argument) -> "Speeds":
        """Return the part of the range that some exit and entrance conditions allow."""
        lows = (_speed(each.get("minExtraRunSpeed", "$0.0")) for each in conditions)
        highs = (_speed(each.get("maxExtraRunSpeed", "$7.0")) for each in conditions)
        return Speeds(max(self.least, *lows), min(self.most, *highs))


def _speed(written: object) -> int:
    if not isinstance(written, str) or not re.fullmatch(r"\$[0-9A-Fa-f]\.[0-9A-Fa-f]", written):
        raise GameRulesError(f'expected a speed such as "$2.C", got {show(written)}')
    return int(written[1] + written[3], 16)


def run_speed(tiles: Fraction, *, to_door: bool = True) -> int:
    """Return the speed that a run with Speed Booster is sure to reach on an effective length."""
    one_open_end = _OPEN_END_TO_DOOR if to_door else _WALL_TO_OPEN_END
    runs = ((_WALL_TO_DOOR, tiles + _CLOSED_END), (one_open_end, tiles))
    return max(table[max(0, min(math.floor(length), len(table) - 1))] for table, length in runs)


def tiles_for(speed: int) -> Fraction:
    """Return an effective length that is sure to give a speed."""
    return Fraction(next((n for n, got in enumerate(_WALL_TO_DOOR) if got >= speed), 0))


def hop_tiles(slowest_hop: Fraction, shortest: Fraction, speed: int) -> Fraction:
    """Return the tiles of a hop into a ball, from those that it takes at her slowest blue speed."""
    slowest = blue_speeds(max(shortest, Fraction(min(_SLOWEST_BLUE))), shortest).least
    return slowest_hop * (speed + _AIR_SPEED) / (slowest + _AIR_SPEED)


def blue_speeds(tiles: Fraction, shortest: Fraction) -> Speeds:
    """Return the speeds at which a player who can charge on `shortest` tiles can be blue."""
    shortest = max(shortest, Fraction(min(_SLOWEST_BLUE)))
    if tiles < shortest:
        return Speeds(1, 0)
    # Between two levels of the table, she is known to have only the easier one's techniques.
    level = min((n for n in _FASTEST_BLUE if n >= shortest), default=max(_FASTEST_BLUE))
    least = math.ceil(_between(_SLOWEST_BLUE, shortest))
    most = math.floor(_between(_FASTEST_BLUE[level] if tiles >= level else _SLOWEST_BLUE, tiles))
    return Speeds(least, max(least, most))


def _between(table: dict[int, int], tiles: Fraction) -> Fraction:
    if tiles > _LONGEST_SHORTCHARGE:
        return Fraction(run_speed(tiles, to_door=False))
    (short, slow), (long, fast) = next(
        pair for pair in itertools.pairwise(table.items()) if tiles <= pair[1][0]
    )
    return slow + (fast - slow) * (tiles - short) / (long - short)


def run_frames(tiles: Fraction, *, boosted: bool) -> int:
    """Return the frames of a run from a standstill."""
    if tiles < 7:
        return math.ceil(9 + 4 * tiles)
    if not boosted:
        return math.ceil(13 + tiles * 64 / 19)
    if tiles < 17:
        return math.ceil(15 + 3 * tiles)
    return math.ceil(32 + 2 * tiles if tiles < 43 else 47 + tiles * 64 / 39)


def charging_frames(before: Fraction, after: Fraction) -> tuple[int, int]:
    """Return the frames of a run to blue speed before a door and after it, from the tiles."""
    if (tiles := before + after) >= _FULL_DASH_TILES:
        first = run_frames(before, boosted=True) if before > 0 else 0
        return first, run_frames(tiles, boosted=True) - first
    frames, start = _SHINECHARGE_FRAMES, _STARTING_TILES_A_FRAME
    gain = 2 * (tiles - start * frames) / frames**2
    if before <= 0 or after <= 0:
        first = 0 if before <= 0 else frames
    elif gain > 0:
        first = round((math.sqrt(start**2 + 2 * gain * before) - start) / gain)
    else:
        first = round(frames * before / tiles)
    return first, frames - first
