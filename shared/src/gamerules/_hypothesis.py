"""The `hypothesis` entry point."""

from gamerules.registration import register_strategies
from gamerules.requirements import Counts, Requirement


def register() -> None:
    register_strategies("gamerules.strategies", {Counts: "counts", Requirement: "requirements"})
