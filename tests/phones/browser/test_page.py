"""The phone's page, in real Chromium against the real server."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.phones.browser.laptop import MARKUP

WINDOW = 600  # Seconds for first aid.
CLOCK_OUT_BY = "{ const now = Date.now; window.outBy = %d; Date.now = () => now() + window.outBy * 1000; }"
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def struck_at(laptop, number):
    """By this machine's clock, when the laptop thinks that their first wound was struck."""
    return laptop.character(number)["wounds"][0]["window"] - WINDOW + time.time()


def seconds_shown(clock):
    minutes, seconds = clock.inner_text().split(":")
    return int(minutes) * 60 + int(seconds)


def test_a_hit_is_four_taps_and_a_double_tap_is_one_hit(phone, laptop):
    page = phone.open(laptop.links["Kit"])
    phone.sees("Kit", "h1")
    phone.tap("People", "17 Odile", "Left arm")
    phone.button("2 Double").dblclick()
    phone.sees(re.compile("Saved.*17 Odile: Double left arm"), ".strip")
    assert laptop.wounds(17) == ["Double left arm"]

    phone.tap("2 min", "Body", "3 Triple")
    phone.sees("DYING", ".title")
    assert 400 < seconds_shown(page.locator(".title .clock")) <= WINDOW
    windows = {wound["name"]: wound["window"] for wound in laptop.character(17)["wounds"]}
    assert windows["Triple body"] <= WINDOW - 120 < windows["Double left arm"]

    phone.tap("First aid", "Triple body", "1 Anna")
    phone.sees("1 Anna is treating", "main")
    phone.tap("Take back", "Take it back")
    expect(page.locator("main")).not_to_contain_text("is treating")
    assert laptop.character(1)["busy"] is None


def test_people_are_found_and_a_halt_stops_only_its_scene(phone, laptop):
    page = phone.open(laptop.links["Sam"])
    phone.sees("Next step")
    phone.tap("My scene", "Orchard", "Halt")
    phone.sees("■", "section:has-text('Orchard') .clock")
    assert [laptop.character(number)["running"] for number in (40, 66)] == [False, True]
    phone.tap("Resume", "Resume play")
    expect(page.locator("section:has-text('Orchard') .clock")).not_to_contain_text("■")

    phone.tap("People", "Name")
    page.keyboard.type("seve\n")
    phone.sees("21 Séverine", ".title")
    phone.sees("Dodge")
    phone.say("49")
    phone.sees("49 Soldier 10", ".title")
    phone.tap("Down")
    phone.sees("DYING", ".title")


def test_a_refused_line_has_its_readings_as_taps(phone, laptop):
    phone.open(laptop.links["Ali"])
    phone.say("Rose took a double to the chest")
    phone.sees_calls("Not recorded")
    phone.page.locator(".choice", has_text="Rose White").tap()
    phone.sees_calls("Saved", "said again")
    assert [laptop.wounds(30), laptop.wounds(31)] == [[], ["Double body"]]

    phone.say("999 3b")
    phone.sees_calls("Not recorded", "Saved", "said again")
    phone.hit(48)
    phone.sees(re.compile("Saved.*Calls1!"), "footer")  # The older refusal isn't taken for this call's.
    phone.tap("Calls", "Pass to GM")
    phone.sees_calls("Saved", "tray", "Saved", "said again")
    assert len(laptop.field("Ali")["tray"]) == 1

    phone.say("30 1b zzz")
    phone.tap("Edit")
    phone.page.get_by_label("Type or dictate").fill("30 1b")
    phone.tap("Send")
    phone.sees_calls("Saved", "said again", "Saved", "tray", "Saved", "said again")
    assert laptop.wounds(30) == ["Single body"]


def test_calls_made_out_of_range_outlast_the_tab_and_count_once_from_their_taps(phone, laptop):
    link = laptop.links["Bea"]
    page = phone.open(link)
    phone.leave_range()
    clock = page.locator(".casualty", has_text="onerror").locator(".clock")
    expect(clock).not_to_have_text(clock.inner_text())
    before = time.time()
    phone.hit(41)
    after = time.time()
    phone.hit(42)
    phone.tap("Take back", "Take it back")
    phone.say("41 took a stinger")
    phone.hit(41, "Left leg")
    page.close()

    for _tab in range(2):
        phone.open(link, showing="Out of range")
    phone.sees("Soldier 1", "main")
    phone.tap("Calls")
    phone.sees_calls("Waiting", "Waiting", "Waiting", "Being taken back", "Waiting")
    phone.sees(re.compile(r"([6-9]|\d\d) s ago|min ago"), ".call:has-text('stinger')")
    assert laptop.wounds(41) == []

    phone.come_back()
    phone.page.reload()
    phone.tap("Calls")
    phone.sees_calls("Saved", "tray", "Answered", "Taken back", "Saved")
    assert [laptop.wounds(41), laptop.wounds(42)] == [["Single body", "Single left leg"], []]
    assert before - 1 < struck_at(laptop, 41) < after + 5


def test_a_call_is_saved_only_when_the_laptop_says_so(phone, laptop):
    page = phone.open(laptop.links["Cal"])
    phone.expects_failed_requests = True
    for status, line in ((503, "43 1b"), (429, "43 2b")):
        page.route("**/api/calls", refusing(status))
        phone.say(line)
        phone.sees(f"Trouble {status}", "main")
    phone.sees_calls("radio it in", "radio it in")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    with page.expect_event("requestfailed", lambda request: request.method == "POST" and laptop.wounds(43)):
        page.route("**/api/calls", lose_the_reply, times=1)
    phone.sees_calls("^(?!.*Saved)", "^(?!.*Saved)")
    page.unroute("**/api/calls")
    phone.sees_calls("Saved", "Saved")
    assert laptop.wounds(43) == ["Single body", "Double body"]


def refusing(status):
    return lambda route: route.fulfill(status=status, json={"ok": False, "message": f"Trouble {status}."})


def test_a_clock_that_is_an_hour_out_and_then_put_right_moves_nothing(phone, laptop):
    phone.context.add_init_script(CLOCK_OUT_BY % -3600)
    page = phone.open(laptop.links["Dee"])
    shown = seconds_shown(page.locator(".casualty", has_text="onerror").locator(".clock"))
    assert shown == pytest.approx(laptop.character(66)["death_in"], abs=60)
    phone.leave_range()
    before = time.time()
    phone.hit(44)
    page.evaluate("window.outBy = 0")
    phone.come_back()
    phone.sees("Saved", ".strip")
    assert before - 3 < struck_at(laptop, 44) < time.time()


def test_the_age_of_a_call_that_slept(phone, laptop):
    """The phone was last in touch ten minutes ago, by the laptop's clock, and the call was tapped six minutes later."""
    page = phone.open(laptop.links["Dee"])
    ages = """async ([beforeTheTap, afterTheTap]) => {
        const { possibleAges, stamp } = await import("./time.js");
        const tapped = { wall: Date.now() - (240 + afterTheTap) * 1000 };
        const before = { wall: tapped.wall - (360 + beforeTheTap) * 1000, laptop: 0 };
        return possibleAges(tapped, before, { ...stamp(), laptop: 600_000 });
    }"""
    for changes in ([0, 0], [3600, 0], [-3600, 0], [0, 3600], [0, -3600]):
        assert page.evaluate(ages, changes) == pytest.approx([240], abs=2), changes
    assert page.evaluate(ages, [0, 120]) == pytest.approx([240, 360], abs=2)  # Only the referee can tell.


def test_a_locked_phone_asks_nothing_and_fetches_everything_when_it_wakes(phone, laptop):
    with phone.context.expect_event("request", lambda request: "after=" in request.url):
        page = phone.open(laptop.links["Dee"])
    page.evaluate(SET_HIDDEN, True)
    page.wait_for_timeout(200)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("/api/")[2]))
    page.wait_for_timeout(1200)  # Longer than the wait before a request that failed is made again.
    assert not any(asked)
    with page.expect_request("**/api/field"):
        page.evaluate(SET_HIDDEN, False)


def test_with_no_storage_a_call_stays_in_view_and_is_still_sent(phone, laptop):
    phone.context.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })")
    phone.open(laptop.links["Eve"])
    phone.leave_range()
    phone.hit(45)
    phone.sees(re.compile("radio it in.*45 Soldier 6: Single body"), ".strip")
    phone.come_back()
    phone.sees("Saved", ".strip")
    assert laptop.wounds(45) == ["Single body"]


def test_markup_is_text_and_the_players_see_only_their_screen(phone, laptop):
    page = phone.open(laptop.links["Flo"])
    phone.sees(MARKUP, "main")
    phone.hit(66)
    phone.sees(MARKUP, ".strip")
    phone.tap("Calls", "Take back")
    phone.sees(MARKUP, ".sheet")
    assert page.locator("img, b").count() == 0

    page = phone.open(laptop.links["players"])
    phone.sees("Supper")
    phone.sees(MARKUP)
    assert not re.search("Assassin|Ambush|Flo", page.inner_text("body"))
    assert page.locator("img, b, input, main button").count() == 0


def test_a_revoked_link_leaves_its_calls_in_view_and_no_other_link_sends_them(phone, laptop):
    page = phone.open(laptop.links["Gus"])
    phone.expects_failed_requests = True
    laptop.stop()
    phone.sees("Out of range", "header")
    phone.hit(46)
    laptop.start("--revoke", "Gus")
    phone.sees("no longer works", "header")
    phone.sees_calls("radio it in")
    phone.sees("46 Soldier 7: Single body")
    assert "Odile" not in page.evaluate("document.body.innerText + JSON.stringify(localStorage)")

    page.goto(laptop.links["Hal"])
    phone.sees("Hal", "h1")
    phone.say("47 1b")
    phone.sees_calls("radio it in", "Saved")
    assert laptop.wounds(46) == []
    phone.tap("Radioed in", "The GM has it")
    phone.sees_calls("Saved")
