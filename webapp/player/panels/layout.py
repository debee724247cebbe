"""The player's panels: their names, and where each goes."""

from webapp.language import N_

PANEL_NAMES = {
    "diagram": N_("Move order"),
    "stack": N_("Call stack"),
    "listing": N_("Code"),
    "explicit": N_("The same search without recursion"),
    "tree": N_("Call tree"),
    "forecast": N_("Forecast"),
}


def columns_for(panels: tuple[str, ...]) -> list[tuple[str, list[str]]]:
    """The panels to the right of the board, column by column, each with its width."""
    if "explicit" in panels:
        plan = [["diagram", "tree", "forecast"], ["listing", "stack"], ["explicit", "array"]]
        panels += ("array",) if "stack" in panels else ()
    elif "listing" in panels and {"tree", "forecast"} & set(panels):
        plan = [["diagram", "forecast", "tree"], ["listing", "stack"]]
    elif len(panels) > 2:
        plan = [["diagram", "stack"], ["listing"], ["forecast"], ["tree"]]
    else:
        plan = [[panel] for panel in panels]
    columns = [[panel for panel in column if panel in panels] for column in plan]
    columns = [column for column in columns if column]
    return [(_width(column, len(columns), "listing" in panels), column) for column in columns]


def _width(column: list[str], columns: int, has_code: bool) -> str:
    if column[0] in ("listing", "explicit"):
        return "widest"
    if has_code and columns == 3:
        return "narrow"
    return "wide" if "tree" in column or (has_code and "stack" in column) else "usual"
