"""A knight's run, named in one line."""

from webapp.language import _, ngettext
from webapp.problems.knight.moves import order_name
from webapp.problems.knight.run import STRATEGY_NAMES, KnightRun


def title_of(run: KnightRun, names_order: bool) -> str:
    title = _(
        "{rows}×{columns} from {start}",
        rows=run.board.rows,
        columns=run.board.columns,
        start=run.start,
    )
    if names_order:
        title += f", {order_name(run.order)}"
    parts = [title]
    if run.strategy != "plain":
        parts.append(_(STRATEGY_NAMES[run.strategy]))
    if run.closed:
        parts.append(_("closed"))
    if run.blocked:
        parts.append(
            ngettext("{count} square blocked", "{count} squares blocked", len(run.blocked))
        )
    if run.finds_all:
        parts.append(_("all solutions"))
    return " · ".join(parts)
