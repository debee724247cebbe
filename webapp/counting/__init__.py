"""Counting the paths through a graph without walking them. See docs/counting.md."""

from webapp.counting.count import Count, Tally, run_all
from webapp.counting.graph import Paths
from webapp.counting.search_order import after_step, earlier_siblings, nth_path
from webapp.counting.work import Work, finish

__all__ = [
    "Count",
    "Paths",
    "Tally",
    "Work",
    "after_step",
    "earlier_siblings",
    "finish",
    "nth_path",
    "run_all",
]
