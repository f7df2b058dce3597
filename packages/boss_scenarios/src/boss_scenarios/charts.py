"""Charts of a sweep, a risk or a route (extra `plot`)."""

from boss_scenarios.pictures.charts import chart, save_chart

__all__ = ["chart", "save_chart"]
