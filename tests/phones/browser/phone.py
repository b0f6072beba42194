"""A phone 360 px wide, and the taps that a referee makes on it."""

import re

from playwright.sync_api import expect

PATIENCE = 30_000  # Milliseconds. Only a failure waits this long.
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("main, header, footer, .sheet")]
    .filter((box) => box.scrollWidth > 360).map((box) => box.tagName)"""


class Phone:
    def __init__(self, chromium):
        self.context = chromium.new_context(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
        self.context.set_default_timeout(PATIENCE)
        self.context.on("console", self._note)
        self.context.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))
        self.errors = []
        self.expects_failed_requests = False
        self.page = None

    def _note(self, message):
        is_expected = self.expects_failed_requests and message.text.startswith("Failed to load resource")
        if message.type == "error" and not is_expected:
            self.errors.append(message.text)

    def open(self, link, showing="In range"):
        """In a new tab."""
        self.page = self.context.new_page()
        self.page.goto(link)
        self.sees(showing, "header")
        return self.page

    def leave_range(self):
        self.expects_failed_requests = True
        self.context.set_offline(True)
        self.sees("Out of range", "header")

    def come_back(self):
        self.context.set_offline(False)

    def button(self, start):
        """The first whose words start so, in the question if one is open."""
        name = re.compile(rf"^\W*{re.escape(start)}")
        within = self.page.get_by_role("dialog").or_(self.page.locator("#page:not(:has(.sheet))"))
        return within.get_by_role("button", name=name).first

    def tap(self, *labels):
        for label in labels:
            self.button(label).tap()
        self.check_width()

    def hit(self, number, location="Body", grade="1 Single"):
        self.tap("People", f"{number} ", location, grade)

    def say(self, line):
        self.tap("Calls")
        self.page.get_by_label("Type or dictate").fill(line)
        self.page.keyboard.press("Enter")

    def sees(self, text, where="#page"):
        expect(self.page.locator(where)).to_contain_text(text)

    def sees_calls(self, *standings):
        """Newest first."""
        expect(self.page.locator(".standing strong")).to_have_text([re.compile(each) for each in standings])

    def check_width(self):
        assert self.page.evaluate(TOO_WIDE) == []
