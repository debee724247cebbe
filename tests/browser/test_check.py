"""A student checks a log on a phone."""

from playwright.sync_api import expect

from tests.browser.player import expect_step, overflows, wait_for_rest
from tests.checker.printouts import log_of, marks_in
from webapp.limits import LIMITS

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def test_from_a_log_to_its_bug_and_back(open_page):
    log = "0 0 0\n1 1 2\n2 0 4\n3 2 3\n4 0 4\n5 2 3\n"
    page = open_page("/check", **PHONE)
    page.fill("#check-text", log)
    page.fill("#check-board", "5")
    page.tap("#check-now")
    expect(page.locator("#verdict h2").first).to_have_text("Line 5 of the log is wrong.")
    expect(page.locator('[data-bug="no-visited-test"]')).to_be_in_viewport()
    assert not overflows(page)[0]
    page.tap("#step-through")
    expect_step(page, 4)
    wait_for_rest(page)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#note")).to_have_text("So far both do the same.")
    page.get_by_role("link", name="Check again").tap()
    expect(page.locator("#check-text")).to_have_value(log)
    page.locator("#check-text").evaluate("box => box.dispatchEvent(new Event('paste'))")
    page.locator("#check-text").focus()
    page.keyboard.insert_text("1 1 1")
    expect(page.locator("#check-text")).to_have_value("1 1 1")
    page.reload()
    page.tap("#clear-text")
    expect(page.locator("#check-text")).to_have_value("")


def test_the_beginning_of_a_huge_file_is_checked(open_page):
    log = log_of(marks_in(3000, board=8)) + "stopped\n" * LIMITS.check_lines
    page = open_page("/check")
    file = {"name": "log.txt", "mimeType": "text/plain", "buffer": log.encode()}
    page.set_input_files("#check-file", file)
    page.click("#check-now")
    page.click("#check-beginning")
    expect(page.locator("#verdict")).to_have_attribute("data-finding", "so-far")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Choose it once more")


def test_nothing_lies_over_the_optional_fields(open_page):
    page = open_page("/check", **PHONE)
    page.tap("#about-the-run summary")
    hint, tick = (page.locator(each).first.bounding_box() for each in ("#order-message", ".tick"))
    assert hint["y"] + hint["height"] <= tick["y"]


def test_the_boards_stay_level_under_a_title_that_wraps(open_page):
    page = open_page("/check?example=log&lang=pl", **PHONE)
    yours, right = (page.locator(f"#board-{each}").bounding_box() for each in ("yours", "right"))
    assert yours["y"] == right["y"]


def test_a_question_about_the_size_or_the_start_is_answered_with_one_tap(open_page):
    page = open_page("/check", **PHONE)
    log = log_of(marks_in(board=4)) + "No tour\n"  # `fill` takes seconds over so many lines.
    page.locator("#check-text").evaluate("(box, log) => (box.value = log)", log)
    page.tap("#check-now")
    page.get_by_role("button", name="The board is 5x5").tap()
    expect(page.locator("#verdict")).to_have_attribute("data-finding", "wrong")
    page.fill("#check-text", "1 2 1\n2 4 2\n3 6 3\n4 7 5\n5 6 7\n6 4 6\n7 2 7\n8 0 6\n")
    page.fill("#check-board", "8")
    page.tap("#check-now")
    page.get_by_role("button", name="It starts on").first.tap()
    expect(page.locator("#check-start")).to_have_value("0,0")
    expect(page.locator("#questions")).to_have_count(0)


def test_a_long_log_is_folded_away_but_kept(open_page):
    log = log_of(marks_in(board=5, order="34567812"))
    page = open_page("/check")
    page.set_input_files("#check-file", {"name": "log", "mimeType": "", "buffer": log.encode()})
    page.click("#check-now")
    expect(page.locator("#verdict")).to_have_attribute("data-finding", "right")
    expect(page.locator("#check-text")).to_be_hidden()
    page.get_by_label("Board size").fill("6")
    page.click("#check-now")
    expect(page.locator("#verdict")).to_have_attribute("data-finding", "wrong")
    page.get_by_text("Show its 8,840 lines").click()
    expect(page.locator("#check-text")).to_be_visible()
    expect(page.locator("#check-text")).to_have_value(log)
