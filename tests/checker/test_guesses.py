"""A guess is never stated as a fact. Every log here comes from a program that was really run."""

import html
import random
import re

import pytest

from tests.checker.printouts import checked
from tests.checker.sweep import TOLD, Program, falsehoods, programs
from tests.checker.test_doors import link_in
from tests.web.pages import text_of

FIVE = (5, 5), (1, 1), "81726354"
TYPO = Program("a move twice", *FIVE, first_number=0, prints_start=False)
ABOVE_ZERO = Program("edge-too-tight-low", *FIVE, first_number=0, prints_start=False, most=200)


def value_of(page, field):
    return re.search(f'id="check-{field}"[^>]* value="([^"]*)"', page)[1]


def test_a_sample_of_programs_is_told_nothing_false():
    for at, program in enumerate(programs(seed=0, count=28)):
        assert falsehoods(program, TOLD[at % len(TOLD)]) == [], program


def test_a_column_is_not_taken_for_the_number():
    program = Program("moves-add-up", (5, 5), (1, 1), "46258371")
    assert program.verdict(["board"]).bug == "moves-add-up"


def test_a_typo_does_not_move_the_start():
    verdict = TYPO.verdict(["board"])
    assert (verdict.finding, verdict.base, verdict.run.start) == ("wrong", 0, (1, 1))
    assert not re.search("no single order|size", " ".join([verdict.sentence, *verdict.inferred]))


def test_the_start_field_counts_as_the_verdict_does(client):
    form = {"text": TYPO.output(), "board": "5", "start": "1,1"}
    page = client.post("/check", data=form).text
    assert (value_of(page, "start"), "from 0" in text_of(page, "start-message")) == ("0,0", True)
    again = client.post("/check", data=form | {"start": "0,0", "typed_base": "0"}).text
    assert text_of(again, "verdict") == text_of(page, "verdict")
    assert value_of(client.get("/check?start=2,3&base=0").text, "start") == "1,2"


@pytest.mark.parametrize("side", [5, 6, 8])
def test_no_log_is_called_right_on_a_guessed_board(side):
    program = ABOVE_ZERO._replace(board=(side, side))
    verdict = program.verdict([])
    assert (verdict.finding, verdict.headline) == ("needs-details", "How large is your board?")
    assert program.verdict(["board"]).bug == "edge-too-tight"


def test_counting_is_asked_for_and_the_answer_settles_it():
    text = ABOVE_ZERO._replace(start=(2, 2), prints_start=True).output()
    assert checked(text, board=5).data["unknown"] == ["counts_from"]
    for base, form in enumerate(["edge-too-tight-low", "edge-too-tight"]):
        verdict = checked(text, board=5, counts_from=base)
        assert (verdict.bugs[0][0].link_name, verdict.questions) == (form, [])


def test_a_slip_at_the_lower_limit_is_watched_as_it_was_written(client):
    page = client.post("/check", data={"text": ABOVE_ZERO.output(), **ABOVE_ZERO.fields}).text
    watched = client.get(link_in(page, "Watch this bug"), follow_redirects=True)
    assert watched.request.args["start"] == "1,1"
    assert "0 < row < ROWS" in html.unescape(re.sub("<[^>]+>", "", watched.text))


@pytest.mark.parametrize("slip", ["seven-moves", "seven-moves-late"])
def test_seven_moves_pass_only_until_the_eighth_matters(slip):
    chance = random.Random(slip)
    for most in (20, 40, 300):
        order = "".join(chance.sample("12345678", 8))
        program = Program(slip, (5, 5), (1, 1), order, most=most)
        lost_last = order if slip == "seven-moves" else order[1:] + order[0]
        matters = program.output() != program._replace(slip="none", order=lost_last).output()
        verdict = program.verdict(["board"])
        assert (verdict.ok, "seven-moves" in verdict.data["bugs"]) == (not matters, matters), (
            program
        )


@pytest.mark.parametrize("slip", ["none", "no-undo", "a move twice"])
def test_a_log_that_begins_elsewhere_is_told_so(slip):
    verdict = checked(Program(slip, *FIVE, base=1).output(), board=5, start="3,3")
    assert verdict.headline == "The start differs from the one given."
    assert "be (3, 3), but the log fits (1, 1)" in verdict.sentence.replace("\xa0", " ")


def test_a_crash_is_not_put_down_to_a_typo(client):
    text = Program("none", *FIVE, most=60).output() + "Segmentation fault\n"
    said = text_of(client.post("/check", data={"text": text, "board": "5"}).text, "verdict")
    assert ("crashes" in said, "typo" in said) == (True, False)


def test_a_long_text_is_folded_beside_an_error(client):
    assert 'id="long-text"' in client.post("/check", data={"text": "words\n" * 6000}).text


def test_homework_is_not_asked_whether_it_finds_every_tour(client):
    desk = client.get("/homework/variant").text.partition("<main")[2]
    link = link_in(desk, "Check my program")
    form = client.get(link).text
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', form))
    program = Program("ignores-success", (3, 4), (1, 1), "12345678", most=62)
    page = client.post("/check", data={"text": program.output(), **program.fields, **hidden}).text
    assert 'data-bug="ignores-success"' in page
    assert not re.search("It finds every tour|It looks for a closed tour", form + page)


def test_a_few_lines_are_not_taken_for_a_tiny_board():
    verdict = checked("1 2 1\nNo solution\n")
    assert (verdict.run.board, verdict.base, verdict.run.start) == ((5, 5), 0, (1, 1))


def test_no_bug_is_named_for_a_place_at_which_a_right_search_may_end_too():
    """These twelve lines are a whole tour of 3x4."""
    assert Program("edge-too-tight", *FIVE, most=12).verdict([]).bugs == []


def test_one_question_is_asked_at_a_time(client):
    text = Program("edge-too-tight", *FIVE, base=1, prints_start=False).output()
    page = client.post("/check", data={"text": text}).text
    assert text_of(page, "questions").count("assumed") == 1
    assert "count from 0 or from 1" in text_of(page, "inferred")
    assert "forecast" not in text_of(page, "verdict")
