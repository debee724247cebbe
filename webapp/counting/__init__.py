"""Counting the paths through a graph without walking them. See docs/how-it-works/counting.md."""

from webapp.counting.count import Count, Tally, run_all
from webapp.counting.graph import Paths
from webapp.counting.work import Work, finish

__all__ = [
    "Count",
    "Paths",
    "Tally",
    "Work",
    "finish",
    "run_all",
]
