"""The helpers and techs that decide what damage costs, without being named by a requirement."""

from boss_scenarios.model.dataset import Dataset
from boss_scenarios.requirements.leaves import ALWAYS, NEVER, Holds, deciding_names
from boss_scenarios.requirements.reading.reader import Reader
from boss_scenarios.requirements.samus import Tree
from gamerules import Fault
from gamerules.plumbing.names import fold

_EITHER_SUIT = Holds("Varia") | Holds("Gravity")

_VANILLA: dict[str, Tree] = {
    "h_heatProof": _EITHER_SUIT,
    "h_lavaProof": Holds("Gravity"),
    "h_partialEnemyDamageReduction": _EITHER_SUIT,
    "h_fullEnemyDamageReduction": Holds("Gravity"),
    "h_ShinesparksCostEnergy": ALWAYS,
    "h_SupersDoubleDamageMotherBrain": NEVER,
    "canManageReserves": NEVER,
    "canPauseAbuse": NEVER,
}
"""What stands for each of them in data that lacks it."""


def damage_rules(data: Dataset, reader: Reader) -> tuple[dict[str, Tree], list[Fault]]:
    """Return the tree of each, and a warning for any that names alone do not decide."""
    rules, warnings = dict(_VANILLA), []
    for name in _VANILLA:
        if (tree := reader.definition(name)) is None:
            continue
        if tree.free and deciding_names(tree) is not None:
            rules[name] = tree
            continue
        rules[name] = ALWAYS if name == "h_ShinesparksCostEnergy" else NEVER
        message = f"{name} asks for more than items, techs and flags, so it reduces no damage"
        warnings += [
            Fault(message, (field, index, "name"))
            for field in ("helpers", "techs")
            for index, each in enumerate(getattr(data, field))
            if fold(each.name) == fold(name)
        ]
    return rules, warnings


def suit_names(rules: dict[str, Tree]) -> frozenset[str]:
    """Return the names that decide the damage of an enemy's hit."""
    reductions = rules["h_partialEnemyDamageReduction"] | rules["h_fullEnemyDamageReduction"]
    return deciding_names(reductions) or frozenset()
