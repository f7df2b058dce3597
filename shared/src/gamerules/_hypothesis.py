"""The `hypothesis` entry point."""

from gamerules.plumbing.registration import register_strategies
from gamerules.requirements import Counts, Requirement


def register() -> None:
    register_strategies("gamerules.strategies", {Counts: "counts", Requirement: "requirements"})
