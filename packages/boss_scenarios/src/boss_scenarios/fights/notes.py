"""What a user should know beside the answer about a boss."""

from collections.abc import Iterator

from boss_scenarios.builtin.enemies import BOSSES
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.words import common_name
from boss_scenarios.requirements.samus import Context

_IN_THE_GAME = {boss.name for boss in BOSSES}


def notes_on(boss: Enemy, context: Context, *, modelled: bool) -> Iterator[str]:
    """Yield where the scenarios' answer falls short, and whether her reserves are capped."""
    name = common_name(boss.name)
    quoted = f'"{name}"' if " " in name else name
    command = f"`boss-scenarios defeat {quoted} --data DIR`"
    if not modelled and boss.name in _IN_THE_GAME:
        yield f"The strats of its room have a price: {command} finds the best."
    elif boss.name == "Ridley":
        yield f"This price is a scenario's. His room's strats have another: see {command}."
    held, usable = context.loadout.capacity.reserve_energy, context.capacity.reserve_energy
    if modelled and usable < held:
        yield f"Without canManageReserves, only {usable} of her {held} reserve energy counts."
