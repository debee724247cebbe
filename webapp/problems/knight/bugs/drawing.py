"""The board and the move-order diagram of a search with a bug in it."""

from webapp.problems.board import BoardView, route_through
from webapp.problems.diagram import Diagram, MoveCell
from webapp.problems.knight.bugs.recording import KnightCall, square_at
from webapp.problems.knight.bugs.search import WrongSearch
from webapp.runs.squares import Square

RINGS = 2  # of squares beyond the edge, for which a picture has room
ARROWS = {"resume": "undo", "crash": "off-board"}


def draw_board(search: WrongSearch, number: int) -> BoardView:
    run, step = search.run, search.steps[number]
    view = BoardView(run.board, [list(row) for row in step.board]).block(run.holes)
    view.rider = step.top.square
    view.route = route_through(run.board, [call.square for call in step.top.stack])
    view.mark(view.rider, "rider")
    if search.is_dead_end(number):
        view.mark(view.rider, "dead-end")
    if number == search.last and search.ending == "tour":
        for square in run.squares:
            if not step.board[square.row - 1][square.column - 1]:
                view.mark(square, "flaw")
    if step.kind != "start":
        kind, origin, target = ARROWS.get(step.kind, step.kind), step.acting.square, step.aim
        if kind == "off-board":
            sides = zip(target, run.board, strict=True)
            target = Square(*(min(max(at, 1 - RINGS), side + RINGS) for at, side in sides))
        else:
            target = square_at(run, target)
        if origin != target:
            view.point_at(kind, *((target, origin) if kind == "undo" else (origin, target)))
        # A square that was not freed keeps its number, with no cross over it.
        view.mark(target, "flaw" if step.kind == "resume" else kind)
    return view


def draw_diagram(search: WrongSearch, call: KnightCall) -> Diagram:
    fates = call.fates + ("remaining",) * (len(search.run.moves) - len(call.fates))
    cells = tuple(
        MoveCell(number, move, fate, is_current=number == len(call.fates))
        for number, (move, fate) in enumerate(zip(search.run.moves, fates, strict=True), start=1)
    )
    return Diagram(
        call.number, call.square, cells, False, False, "left" if "place" in fates else "here"
    )
