"""Using the form for a run as a person does, on a connection that may be slow."""

from playwright.sync_api import expect

from tests.servers import eventually

LONGER_THAN_A_TYPING_PAUSE = 250


class Form:
    def __init__(self, page, opener="#change"):
        self.page, self.under_way = page, set()
        self.order = page.locator("#form-order")
        page.on("request", lambda sent: sent.method == "POST" and self.under_way.add(sent))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda sent: self.under_way.discard(sent))
        page.dblclick(opener)
        expect(page.locator("#form-board")).to_be_focused()

    def slow_down(self, milliseconds):
        session = self.page.context.new_cdp_session(self.page)
        session.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        session.send("Network.emulateNetworkConditions", unlimited | {"latency": milliseconds})

    def retype(self, name, text, pause=0):
        self.page.click(f"#form-{name}")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("Delete")
        self.page.keyboard.type(text, delay=pause)

    def pick(self, digits):
        for digit in digits:
            self.page.click(f"#pick-{digit}")

    def submit(self):
        self.page.click("#run-form .primary")

    def settle(self):
        """Until every reply is in, so that a test can say what they did not change."""

        def is_quiet():
            was_quiet = not self.under_way
            self.page.wait_for_timeout(LONGER_THAN_A_TYPING_PAUSE if was_quiet else 20)
            return was_quiet and not self.under_way

        eventually(is_quiet, seconds=30)

    def texts(self):
        return {
            name: self.page.input_value(f"#form-{name}") for name in ("board", "start", "order")
        }

    def diagram(self):
        """The order that the diagram's tags spell. During a round of clicks, its chosen part."""
        tags = self.page.locator(".order-editor .move small")
        numbered = tags.evaluate_all("all => all.map(tag => tag.textContent + tag.parentNode.id)")
        return "".join(each[-1] for each in sorted(numbered))

    def arrows(self):
        return "".join(self.page.locator(".sequence li").all_text_contents())
