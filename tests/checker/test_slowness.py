"""A right program that has not ended is told how long its search takes."""

from click.testing import CliRunner

from tests.checker.test_doors import link_in
from webapp.cli.main import main

BEGINNING = "1 0 0\n2 1 2\n3 0 4\n"  # of the order 12345678 from the corner


def sentence(client, **run):
    reply = client.post("/api/check", data={"text": BEGINNING, "order": "12345678", **run})
    assert reply.json["ok"]
    return reply.json["sentence"].replace("\N{NO-BREAK SPACE}", " ")


def test_a_long_search_is_timed_in_each_language(client):
    said = sentence(client, board="8")
    assert "it may only be slow" in said
    assert "far longer than the forecast" in said
    assert said.count("success") == 1
    assert "3,242,064 placements: ≈ 4 seconds in Python; under a second in Pascal, C," in said


def test_a_short_search_is_not_called_slow(client):
    said = sentence(client, board="5")
    assert "This search is short" in said
    assert "far to go" not in said


def test_a_forecast_for_a_guessed_order_says_so(client):
    assert "for one order that fits" in sentence(client, board="8", order="")
    assert "for one order that fits" not in sentence(client, board="8")


def test_the_command_gives_the_times_too():
    checked = CliRunner().invoke(main, ["check", "-", "--board", "8"], input=BEGINNING)
    assert "seconds in Python" in checked.output.replace("\n", " ")


def test_the_remedy_is_explained_and_leads_to_the_same_run(client):
    assert "the square with the fewest onward moves" in sentence(client, board="8")
    page = client.get("/check/forecast?board=8&start=1,1&order=12345678&base=0").text
    link = link_in(page, "Watch your search with this rule")
    assert {"board=8x8", "strategy=warnsdorff", "base=0"} <= set(link.split("?")[1].split("&"))
