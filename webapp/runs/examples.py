"""The runs that the two texts print or describe."""

from webapp.language import N_
from webapp.runs.moves import POLISH_ORDER, RUSSIAN_ORDER, WIRTH_ORDER
from webapp.runs.run import Run

POLISH_TEXT, RUSSIAN_TEXT = N_("Polish textbook"), N_("Russian lecture notes")
NAMED_ORDERS = {POLISH_ORDER: POLISH_TEXT, RUSSIAN_ORDER: RUSSIAN_TEXT, WIRTH_ORDER: N_("Wirth")}


def _knight(order: str, board: str, start: str = "1,1") -> Run:
    return Run.read({"board": board, "start": start, "order": order})


# By problem, then by where they come from.
EXAMPLES = {
    "knight": {
        POLISH_TEXT: [_knight(POLISH_ORDER, "4", "2,2"), *(_knight(POLISH_ORDER, n) for n in "58")],
        RUSSIAN_TEXT: [_knight(RUSSIAN_ORDER, side) for side in "5678"],
    },
    "queens": {
        N_("Examples"): [
            Run.read({"problem": "queens", "board": str(side)}) for side in (3, 4, 6, 8, 12, 20)
        ]
    },
}
EXAMPLE_RUNS = {run for sources in EXAMPLES.values() for runs in sources.values() for run in runs}
