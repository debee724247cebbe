"""Right programs that give up where no tour can follow, by the tests that students write."""

from itertools import islice

from tests.oracle import JUMPS


def around(square):
    return {(square[0] + down, square[1] + right) for down, right in JUMPS}


def is_cut_off(free, knight, _left):
    reached, frontier = set(), {knight}
    while frontier:
        frontier = set().union(*map(around, frontier)) & free - reached
        reached |= frontier
    return reached != free


# Each is given the free squares, the knight's, and the one that it has left.
TESTS = {
    "nothing": lambda _free, _knight, _left: False,
    "dead end": lambda free, knight, _left: free and not around(knight) & free,
    "lone square": lambda free, _knight, _left: (
        len(free) > 1 and any(not around(each) & free for each in free)
    ),
    "lone neighbour": lambda free, knight, _left: (
        len(free) > 1 and any(not around(each) & free for each in around(knight) & free)
    ),
    "left behind": lambda free, _knight, left: any(
        not around(each) & free for each in around(left) & free
    ),
    "three ends": lambda free, _knight, _left: (
        sum(len(around(each) & free) < 2 for each in free) > 2
    ),
    "cut off": is_cut_off,
}


def pruned_log(test, marks_first, size, start, order, most):
    """Its first lines. A program that `marks_first` prints a square before it tests it."""
    free = {(row, column) for row in range(1, size[0] + 1) for column in range(1, size[1] + 1)}
    jumps = [JUMPS[int(digit) - 1] for digit in order]

    def visit(number, square, left):
        free.remove(square)
        is_hopeless = left and TESTS[test](free, square, left)
        if marks_first or not is_hopeless:
            yield f"{number} {square[0]} {square[1]}\n"
        for down, right in () if is_hopeless else jumps:
            target = (square[0] + down, square[1] + right)
            if target in free and (yield from visit(number + 1, target, square)):
                return True
        if not free:
            return True
        free.add(square)
        return False

    def printed():
        if not (yield from visit(1, start, None)):
            yield "No tour\n"

    return "".join(islice(printed(), most))
