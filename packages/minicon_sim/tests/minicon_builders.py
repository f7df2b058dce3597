"""Short ways to write a small match and to read what happened in it."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

import pytest
from cyclopts import CycloptsError

from gamerules.plumbing.commands import run
from minicon_sim import Match, Minicon, Perk, Player, Settings, play
from minicon_sim.cli import app

COMMAND = [sys.executable, "-c", "from minicon_sim.cli import main; main()"]


def con(health, attack, *perks, type="normal", name="M", cost=0):
    """Return a minicon. With no perk it gets an idle one.

    A perk may be written "hurt heal 5 0,weakest", with its times after that.
    """
    made = []
    for perk in perks or ["kill heal 0 0"]:
        if isinstance(perk, str):
            trigger, effect, value, targets, *times = perk.split()
            aims = [each if each.isalpha() else int(each) for each in targets.split(",")]
            perk = Perk(trigger, effect, int(value), aims, times=int(times[0]) if times else None)
        made.append(perk)
    return Minicon(name, type, health, attack, made, cost=cost)


def summon(trigger, newcomer, times=None):
    return Perk(trigger, "summon", minicon=newcomer, times=times)


def duel(attackers, defenders, rounds=1, trophies=(0, 0), multiplier="6/5"):
    settings = Settings(round_limit=rounds, type_multiplier=multiplier)
    return Match(Player(attackers, trophies[0]), Player(defenders, trophies[1]), settings=settings)


def stage(match, name, number=1):
    """Return a stage of the log, each group as "DMG 1>-2 -5, ..." (event, sender, receiver)."""
    groups = play(match).log[number - 1][f"{name}Stage"]
    return [", ".join(f"{a[0]} {a[3]}>{a[4]} {a[5]}" for a in group) for group in groups]


def minicon(*arguments, input=None, command=None):
    """Run the command: in this process, or in one of its own if `input` or `command` is given."""
    words = list(map(str, arguments))
    if input is not None or command is not None:
        line = [*(command or COMMAND), *words]
        return subprocess.run(line, input=input, capture_output=True, encoding="utf-8", timeout=300)
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch("sys.argv", ["minicon", *words]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stop,
    ):
        run(app, CycloptsError)
    return subprocess.CompletedProcess(words, stop.value.code, out.getvalue(), err.getvalue())
