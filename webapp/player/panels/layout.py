"""The player's panels: their names, and where each goes."""

from typing import NamedTuple

from webapp.language import N_

PANEL_NAMES = {
    "diagram": N_("Move order"),
    "stack": N_("Call stack"),
    "listing": N_("Code"),
    "explicit": N_("The same search without recursion"),
    "tree": N_("Call tree"),
    "forecast": N_("Forecast"),
}
BESIDE_CODE = ["diagram", "forecast", "tree"]


class PanelColumn(NamedTuple):
    width: str
    panels: list[str]
    front: str | None = None  # if its panels take turns, as tabs: the one that is seen


def columns_for(panels: tuple[str, ...], front: str | None) -> list[PanelColumn]:
    """The panels to the right of the board. Code leaves one column for the pictures, and they
    would be too small to read if they shared it, so there they take turns."""
    if "explicit" in panels:
        plan = [BESIDE_CODE, ["listing", "stack"], ["explicit", "array"]]
        panels += ("array",) if "stack" in panels else ()
    elif "listing" in panels and {"tree", "forecast"} & set(panels):
        plan = [BESIDE_CODE, ["listing", "stack"]]
    elif len(panels) > 2:
        plan = [["diagram", "stack"], ["listing"], ["forecast"], ["tree"]]
    else:
        plan = [[panel] for panel in panels]
    columns = [[panel for panel in column if panel in panels] for column in plan]
    columns = [column for column in columns if column]
    return [
        PanelColumn(
            _width(column, len(columns), "listing" in panels), column, _front(column, front)
        )
        for column in columns
    ]


def _front(column: list[str], chosen: str | None) -> str | None:
    if len(column) == 1 or not set(column) <= set(BESIDE_CODE):
        return None
    return chosen if chosen in column else column[0]


def _width(column: list[str], columns: int, has_code: bool) -> str:
    if column[0] in ("listing", "explicit"):
        return "widest"
    if has_code and columns == 3:
        return "narrow"
    return "wide" if "tree" in column or (has_code and "stack" in column) else "usual"
