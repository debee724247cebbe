"""Reading the player as a person would."""

from playwright.sync_api import expect


def expect_step(page, step):
    expect(page.locator("#player")).to_have_attribute("data-step", str(step))


def step_of(page):
    return int(page.get_attribute("#player", "data-step"))


def board_of(page, board="#board"):
    return page.locator(f"{board} tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('td')].map(cell => +cell.textContent))"
    )


def overflows(page):
    """Does the page scroll sideways, and does it scroll down?"""
    return page.evaluate(
        "[document.documentElement.scrollWidth > innerWidth,"
        " document.documentElement.scrollHeight > innerHeight]"
    )
