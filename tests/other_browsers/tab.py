"""Using a page through Selenium or Marionette, which name these few calls alike."""

import time

from tests.servers import eventually

PATIENCE = 30
KEY_PAUSE = 0.25


class Tab:
    def __init__(self, driver, visit):
        self.driver, self.visit = driver, visit

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait_for(self, selector):
        eventually(lambda: self.driver.find_elements("css selector", selector), PATIENCE)
        return self.driver.find_element("css selector", selector)

    def wait_for_step(self, step):
        self.wait_for(f"#player[data-step='{step}']")

    def wait_for_text(self, selector, text):
        shown = f"document.querySelector({selector!r})?.textContent ?? ''"
        eventually(lambda: text in self.read(shown), PATIENCE)

    def click(self, selector):
        self.wait_for(selector).click()

    def press(self, *keys):
        """One by one, into whatever has the focus."""
        for key in keys:
            self.read("document.activeElement").send_keys(key)
            time.sleep(KEY_PAUSE)

    def step(self):
        return int(self.wait_for("#player").get_attribute("data-step"))

    def box(self, selector):
        self.wait_for(selector)
        return self.read(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")

    def style(self, selector, name):
        return self.wait_for(selector).value_of_css_property(name)

    def board(self, board="#board"):
        return self.read(
            f"[...document.querySelectorAll('{board} tbody tr')]"
            ".map(row => [...row.querySelectorAll('td')].map(cell => +cell.textContent))"
        )
