"""Making moves and taking them back, through links alone."""

import pytest

from tests.web.pages import attribute, frame, text_of

TWO_MOVES = "/puzzle?board=5x5&path=1,1;2,3;3,5"


@pytest.mark.parametrize(
    ("action", "link"),
    [
        ("to=5,4", f"{TWO_MOVES};5,4"),
        ("move=5", f"{TWO_MOVES};5,4"),
        ("to=3,5", TWO_MOVES),
        ("go=back", "/puzzle?board=5x5&path=1,1;2,3&ahead=3,5"),
        ("go=back&times=9", "/puzzle?board=5x5&start=1,1&ahead=2,3;3,5"),
        ("go=forward", TWO_MOVES),
        ("to_step=0", "/puzzle?board=5x5&start=1,1&ahead=2,3;3,5"),
        ("ahead=5,4&go=back", "/puzzle?board=5x5&path=1,1;2,3&ahead=3,5;5,4"),
        ("ahead=5,4;3,3&go=forward", f"{TWO_MOVES};5,4&ahead=3,3"),
        ("ahead=5,4;3,3&go=forward&times=9", f"{TWO_MOVES};5,4;3,3"),
        ("ahead=5,4;3,3&to=5,4", f"{TWO_MOVES};5,4&ahead=3,3"),
        ("ahead=5,4;3,3&to=1,4", f"{TWO_MOVES};1,4"),
    ],
)
def test_an_action_leads_to_a_link_with_the_path(client, action, link):
    page = frame(client, f"{TWO_MOVES}&{action}")
    assert attribute(page, "data-url") == link
    assert text_of(page, "note") == ""


@pytest.mark.parametrize(
    ("action", "note"),
    [
        ("to=2,3", "The knight has already been on (2, 3)."),
        ("to=4,4", "(4, 4) is not a knight’s move from (3, 5)."),
        ("to=4,4&base=0", "(3, 3) is not a knight’s move from (2, 4)."),
        ("to=5,4&blocked=5,4", "Square (5, 4) is blocked."),
        ("ahead=2,3;5,4&go=forward&times=2", "The knight has already been on (2, 3)."),
        ("move=1", "That move leaves the board."),
    ],
)
def test_a_refused_move_says_why(client, action, note):
    page = frame(client, f"{TWO_MOVES}&{action}")
    assert (attribute(page, "data-step"), text_of(page, "note")) == ("2", note)


@pytest.mark.parametrize(
    "path", ["(1, 1), (2, 3), (3, 5)", " 1,1; 2,3; 3,5; ", "1 1 2 3 3 5", "A5 c4 e3"]
)
def test_a_path_as_people_type_it(client, path):
    assert attribute(frame(client, f"/puzzle?path={path}"), "data-url") == TWO_MOVES


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("path=1,1;2,2", "number 2. (2, 2) is not a knight’s move"),
        ("path=1,1;2,3;1,1", "number 3. The knight has already been"),
        ("path=1,1;2,3&blocked=2,3", "is blocked"),
        ("path=1,1;2,3&start=3,3", "must begin at the start"),
        ("path=1,1;2,6", "no column 6"),
        ("path=a5;2,3", "in one way"),
        ("path=1,1;2", "row and then its column"),
    ],
)
def test_a_path_that_is_none_is_refused(client, link, cause):
    reply = client.get(f"/api/puzzle?{link}")
    assert reply.status_code == 400
    assert cause in reply.json["error"]


def test_a_full_board_is_a_closed_tour_only_if_it_closes(client):
    path = "board=3x4&path=1,1;2,3;3,1;1,2;2,4;3,2;1,3;2,1;3,3;1,4;2,2;3,4"
    assert attribute(frame(client, f"/puzzle?{path}"), "data-end") == "solved"
    page = frame(client, f"/puzzle?{path}&closed=on")
    assert "data-end" not in page
    assert "the start is not a move from (3, 4)" in text_of(page, "sentence")


def test_the_form_leads_back_to_the_puzzle(client):
    assert 'name="strategy"' not in client.get("/puzzle/change?board=6").text
    fields = {"board": "6", "start": "2,1", "blocked": "3,3", "closed": "on"}
    reply = client.post("/puzzle/change?order=34567812", data=fields)
    assert reply.location == "/puzzle?board=6x6&start=2,1&order=34567812&closed=on&blocked=3,3"
    assert client.post("/puzzle/change", data=fields | {"start": "3,3"}).status_code == 422
