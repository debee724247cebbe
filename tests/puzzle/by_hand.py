"""A plain solver for puzzles, which shares no code with the product, and paths to try it on."""

from hypothesis import strategies

from tests.oracle import JUMPS
from tests.runs_for_tests import run_of


def free_moves(run, path):
    """In the run's order."""
    jumps = (JUMPS[int(digit) - 1] for digit in run.order)
    targets = ((path[-1][0] + down, path[-1][1] + right) for down, right in jumps)
    return [square for square in targets if square in run.squares and square not in path]


def tours_beginning(run, path):
    around = {square: free_moves(run, [square]) for square in run.squares}
    tour, free = list(path), set(run.squares) - set(path)

    def extend():
        if not free and (not run.closed or tour[0] in around[tour[-1]]):
            yield list(tour)
        for square in around[tour[-1]]:
            if square in free:
                free.remove(square)
                tour.append(square)
                yield from extend()
                free.add(tour.pop())

    return extend()


def can_be_finished(run, path):
    return any(tours_beginning(run, path))


def query(run, path):
    return run.parameters | {"path": ";".join(f"{row},{column}" for row, column in path)}


# Few small boards with random holes have a tour, so some that do are among the samples.
WITH_TOURS = [
    run_of(board="3x4"),
    run_of(board="4x5"),
    run_of(board="3x7"),
    run_of(board=3, blocked="2,2", closed="on"),
    run_of(board=4, blocked="1,4"),
    run_of(board=5, blocked="1,1;1,5;5,1;5,5;3,3", start="1,2", closed="on"),
    run_of(board="3x7", blocked="2,4", closed="on"),
]


@strategies.composite
def small_runs(draw):
    board = run_of(board=f"{draw(strategies.integers(1, 4))}x{draw(strategies.integers(1, 5))}")
    squares = strategies.sampled_from(board.squares)
    start = draw(squares)
    holes = draw(strategies.sets(squares, max_size=3)) - {start}
    closed = draw(strategies.sampled_from(["off", "on"]))
    return board.but(start=start, blocked=";".join(map(str, holes)), closed=closed)


@strategies.composite
def puzzles(draw):
    """A run and a path, which follows some tour for a while if there is one, and then wanders."""
    sampled = strategies.sampled_from(WITH_TOURS)
    run = draw(sampled if draw(strategies.integers(0, 3)) else small_runs())
    run = run.but(order="".join(draw(strategies.permutations("12345678"))))
    tours = list(tours_beginning(run, [run.start])) or [[run.start]]
    path = draw(strategies.sampled_from(tours))[: draw(strategies.integers(1, len(run.squares)))]
    for _move in range(draw(strategies.integers(0, 6))):
        if moves := free_moves(run, path):
            path.append(draw(strategies.sampled_from(moves)))
    return run, path
