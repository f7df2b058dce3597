"""Keeping the log, if there is one."""

from typing import Any

from minicon_sim.engines.jit import inlined


@inlined
def begin_stage(battle: Any, log: Any) -> None:
    if log is not None:
        battle.stage += 1


@inlined
def begin_group(battle: Any, log: Any, trigger: int) -> None:
    if log is not None:
        battle.group += 1
        battle.trigger = trigger


@inlined
def note(battle: Any, log: Any, effect: int, sender: int, target: int, delta: int) -> None:
    """Log an action. Past the log's end it is only counted, so the caller can make room."""
    if log is not None:  # noqa: SIM102 (Numba prunes only a bare test for None)
        if delta:
            if battle.logged < len(log):
                action = log[battle.logged]
                action.stage, action.group = battle.stage, battle.group
                action.effect, action.trigger, action.delta = effect, battle.trigger, delta
                action.sender, action.type, action.receiver = sender, battle.type[sender], target
            battle.logged += 1
