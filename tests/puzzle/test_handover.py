"""The program goes on from the reader's position, and does what was announced."""

import html
import re
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings

from tests.puzzle.by_hand import can_be_finished, puzzles, query
from tests.runs_for_tests import run_of
from tests.servers import eventually
from tests.web.pages import FRAGMENT
from webapp.counting import finish
from webapp.problems import problem_of
from webapp.puzzle.handover import hand_over
from webapp.puzzle.link import read_position
from webapp.runs.squares import Square
from webapp.search.position import Position


def go_on(client, run, path):
    """What is announced, the player's link, and the squares of the step at which it opens."""

    def offer():
        page = client.get("/puzzle/program", query_string=query(run, path), headers=FRAGMENT).text
        return "data-poll" not in page and html.unescape(page)

    page = eventually(offer)
    link = urlsplit(re.search('id="watch"[^>]*href="([^"]*)"', page)[1])
    board = client.get(f"/api/step?{link.query}").json["board"]
    numbered = sorted(
        (number, (row, column))
        for row, numbers in enumerate(board, start=1)
        for column, number in enumerate(numbers, start=1)
        if number > 0
    )
    return page, link.query, [square for _number, square in numbered]


@pytest.mark.slow
@settings(max_examples=25)
@given(puzzles())
def test_the_player_opens_at_the_position_and_undoes_what_was_announced(client, puzzle):
    run, path = puzzle
    page, _link, shown = go_on(client, run, path)
    assert shown == path
    handover = finish(hand_over(read_position(query(run, path))))
    position = Position(problem_of(handover.run), handover.path)
    fewest = position.depth
    while not position.is_solution and (position := next(position.walk_moves(), None)):
        fewest = min(fewest, position.depth)
    if can_be_finished(run, path):
        assert "undoes none of your moves" in page
        assert fewest == len(path)
    elif blamed := re.search(r"follow your number (\d+)", page):
        assert fewest < int(blamed[1])
    else:
        assert "undo all your moves, and give up" in page
        assert position is None


def test_a_path_after_the_first_tour_is_found_among_all_tours(client):
    path = [(1, 1), (3, 2), (5, 1)]
    page, link, shown = go_on(client, run_of(board=5), path)
    assert (shown, "find=all" in link) == (path, True)
    assert "does not stop at a tour" in page


def test_on_a_large_board_a_new_search_takes_the_free_squares(client):
    page, link, shown = go_on(client, run_of(board=8), [(1, 1), (3, 2), (5, 1)])
    assert (shown, "blocked=1,1;3,2" in link) == ([(5, 1)], True)
    assert "cannot undo your moves" in page


def test_on_a_large_board_the_program_still_undoes_a_wrong_turn(client):
    # It takes both ways into the corner (8, 1), and goes elsewhere.
    path = [(1, 1), (3, 2), (5, 1), (7, 2), (5, 3), (6, 5), (7, 3), (5, 4), (6, 2), (4, 1)]
    number = client.get("/api/puzzle", query_string=query(run_of(board=8), path)).json[
        "wrong_turn"
    ]["number"]
    page, link, shown = go_on(client, run_of(board=8), path)
    assert shown == path[number - 2 :]
    assert "undo that move" in page
    tour = client.get(f"/api/forecast?{link}").json["board"]
    row, column = path[number - 1]
    assert tour[row - 1][column - 1] > 2


def test_a_closed_search_that_cannot_get_there_says_so(client):
    page, _link, shown = go_on(client, run_of(board=6, closed="on"), [(1, 1), (3, 2), (5, 1)])
    assert shown == [(1, 1)]
    assert "only up to number 1" in page


def test_the_finished_tour_is_the_first_that_begins_with_the_readers_moves(client):
    run = run_of(board=5)
    path = [(1, 1), (3, 2), (5, 1), (4, 3), (2, 2)]
    page, _link, _shown = go_on(client, run, path)
    link = re.search('id="finished"[^>]*href="([^"]*)"', page)[1]
    while len(path) < 25:
        onward = (move.from_square(Square(*path[-1])) for move in run.moves)
        free = (each for each in onward if run.board.holds(each) and each not in path)
        path.append(next(each for each in free if can_be_finished(run, [*path, each])))
    assert link.endswith("path=" + ";".join(f"{row},{column}" for row, column in path))
    assert "Tour found" in client.get(link).text
