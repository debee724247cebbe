"""Predict mode and lecture mode, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import expect_step, overflows, wait_for_rest


def test_predicting_with_right_and_wrong_answers(open_page):
    page = open_page("/tour?board=4&start=2,2&step=7")
    note, score = page.locator("#note"), page.locator("[data-counter=score]")
    page.keyboard.press("p")
    expect(page.locator("#sentence")).to_contain_text("Which square comes next")
    page.click("[data-square='2,1']")
    expect(note).to_have_text("Move 6 comes first, and its square is free.")
    page.click("[data-square='4,1']")
    expect_step(page, 13)
    expect(score).to_have_text("0 of 1")
    page.get_by_role("button", name="Dead end").click()
    expect(page.locator("#sentence")).to_contain_text("Which call resumes?")
    page.click("#stack [data-call='3']")
    expect_step(page, 22)
    expect(score).to_have_text("2 of 3")
    page.click("#diagram [data-move='1']")
    expect(note).to_contain_text("already tried moves 1 to 6")
    page.click("#diagram [data-move='7']")
    expect(note).to_have_text("Right.")
    page.click("#diagram [data-move='7']")
    expect_step(page, 23)
    expect(score).to_have_text("3 of 5")


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_lecture_mode(open_page, size):
    page = open_page("/tour?board=8&step=135", size=size)
    type_size = "text => parseFloat(getComputedStyle(text).fontSize)"
    before = page.locator("#sentence").evaluate(type_size)
    page.keyboard.press("l")
    expect(page.locator(".masthead")).to_be_hidden()
    assert page.evaluate("document.fullscreenElement !== null")
    assert page.locator("#sentence").evaluate(type_size) > 1.15 * before
    assert overflows(page) == [False, False]
    page.keyboard.press("q")
    expect(page.locator("#dialog")).to_contain_text("--host 0.0.0.0")
    page.keyboard.press("q")
    page.keyboard.press("PageDown")
    expect(page.locator("[data-counter=depth]")).to_have_text("39")
    for first_key, comes_back in [("PageDown", True), ("Escape", False)]:
        page.reload()
        page.keyboard.press(first_key)
        page.keyboard.press("PageUp")
        wait_for_rest(page)
        page.wait_for_function(
            "wanted => Boolean(document.fullscreenElement) === wanted", arg=comes_back
        )


def test_the_chromeless_view(open_page):
    page = open_page("/tour?mode=embed", size=(960, 620))
    expect(page.locator(".masthead")).to_be_hidden()
    page.click("#forward")
    expect_step(page, 3)
    assert overflows(page) == [False, False]


def test_switching_language_keeps_the_step(open_page):
    page = open_page("/", locale="pl-PL")
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    page.keyboard.press("ArrowRight")
    expect_step(page, 3)
    page.click("#language-menu summary")
    page.get_by_role("link", name="Русский").click()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect_step(page, 3)
