"""A seeded random walk over the player's controls."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.player import WORKED, wait_for_rest

ACTIONS = 24
KEYS = [
    "ArrowRight",
    "ArrowRight",
    "ArrowLeft",
    "End",
    "Home",
    "d",
    "z",
    "o",
    "u",
    "Shift+D",
    "Shift+Z",
    "1",
    "2",
    "3",
    "+",
    "-",
    "p",
]
CLICKED = [
    "#forward",
    "#back",
    "#stack [data-call]",
    "#tree .call button",
    "#tree .unfold",
    "#tree .failure span",
    "[data-square]:not(:empty)",
    ".milestones a:visible",
    "#scrubber",
]
# Controls that are always there, and leave the player's keys alone.
FOCUSED = ["#forward", "#play", "#scrubber", "#stack .scroller", "#change"]
SCREEN = """() => ({
    parts: [...document.querySelectorAll("h1, .stage, .sentence, .counters, .extent")]
        .map((part) => part.textContent),
    pressed: [...document.querySelectorAll("[aria-pressed=true]")].map((each) => each.textContent),
    lit: document.querySelector(".lit")?.textContent,
    scrubber: scrubber.value,
    link: player.dataset.url,
})"""


def press_a_key(page, chance):
    control, key = page.locator(chance.choice(FOCUSED)), chance.choice(KEYS)
    control.focus()
    page.keyboard.press(key)
    wait_for_rest(page)
    expect(control, f"{key} moved the focus").to_be_focused()


def click(page, chance):
    present = [each for each in CLICKED if page.locator(each).count()]
    targets = page.locator(chance.choice(present))
    target = targets.nth(chance.randrange(targets.count()))
    # Marks can overlap, and then a person hits the upper one.
    target.click(click_count=chance.choice([1, 2]), delay=40, force=True)
    page.mouse.move(0, 0)
    wait_for_rest(page)
    assert not page.locator("button:focus, input:focus:not(#scrubber)").count(), target


def go_back(page, _chance):
    if page.evaluate("navigation.canGoBack"):
        page.go_back()


@pytest.mark.parametrize(("seed", "link"), [(1, f"{WORKED}&step=60"), (2, "/queens?board=5")])
def test_the_focus_and_typing_stay_and_a_reload_shows_the_same(open_page, seed, link):
    chance = random.Random(seed)
    page = open_page(f"{link}&show=stack,tree", reduced_motion="reduce")
    page.keyboard.press("ArrowRight")  # The address now has the server's own spelling.
    wait_for_rest(page)
    reloaded = page.context.new_page()
    page.keyboard.press("g")
    page.get_by_label("Go to step").fill("12")
    page.keyboard.press("Escape")
    for _action in range(ACTIONS):
        chance.choices([press_a_key, click, go_back], weights=[4, 4, 1])[0](page, chance)
        shown = wait_for_rest(page)
        expect(page).to_have_url(shown)
        expect(page.get_by_label("Go to step")).to_have_value("12")
        reloaded.goto(page.url)
        wait_for_rest(reloaded)
        assert page.evaluate(SCREEN) == reloaded.evaluate(SCREEN)
