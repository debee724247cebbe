"""Saved files, opened from a disk. No server is started for them."""

import json

import pytest
from selenium.webdriver import Keys

from tests.offline.files import CLICKER, LESSONS, assert_plays_as_on_the_server, saved
from tests.other_browsers.tab import PATIENCE
from tests.servers import eventually


@pytest.fixture
def open_file(file_tab, client, tmp_path):
    def open_file(query):
        (file := tmp_path / "saved.html").write_text(saved(client, query).html, "utf-8")
        file_tab.visit(file.as_uri())
        file_tab.wait_for("#player")
        return file_tab

    return open_file


@pytest.mark.parametrize("name", LESSONS)
def test_a_saved_lesson(open_file, client, name):
    tab = open_file(f"lesson={name}")
    keep = "seen => document.body.dataset.seen = JSON.stringify(seen)"
    tab.driver.execute_script(f"{CLICKER} clickThrough().then({keep});")
    seen = eventually(lambda: tab.read("document.body.dataset.seen"), PATIENCE)
    assert_plays_as_on_the_server(json.loads(seen), client, LESSONS[name])


def test_a_saved_search(open_file):
    tab = open_file("board=5")
    tab.press(Keys.ARROW_RIGHT, Keys.END)
    tab.wait_for_step(252)
    assert sorted(number for row in tab.board() for number in row) == list(range(1, 26))
    assert tab.read("[...document.fonts].filter(font => font.status === 'loaded').length") == 3
    tab.click("#play")
    eventually(lambda: 0 < tab.step() < 252, PATIENCE)
    tab.click("#play")
