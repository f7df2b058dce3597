"""A match as one offline web page that steps and plays through it."""

from minicon_sim.replay.page import replay_html

__all__ = ["replay_html"]
