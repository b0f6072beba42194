import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from gm_companion.language.request import Request
from tests.play import Having


@pytest.fixture
def events(referee):
    referee.given("add Odile player=Jo", "add Guy player=Sam", "add Rupert", "add Ruffian x2")
    referee.given("tie Odile Ruritania 3", 'antipathy Guy "Black: Michael=" 2', "learn Odile Potion 1w")
    return referee.open_tab("Events")


def show(referee, words):
    return referee.body.controller.session.preview(Request(f"show {words}")).data


def press(referee, *texts):
    for text in texts:
        referee.click(referee.button(text, referee.page))


def test_an_event_is_started_and_its_register_kept_by_mouse(referee, events):
    starting, register = events.today.starting, events.today.register
    referee.fill(starting.name, "Tea with the Duke -5")
    press(referee, "Tick")
    assert referee.offered == ["Everyone listed", "Those with a player", "Nobody"]
    referee.pick("with a player")
    referee.click_row(starting.table, "Ruffian 1")
    referee.click_row(starting.table, "Guy")
    assert referee.read(starting.count) == "2 present"
    press(referee, "Start the event")
    referee.wait(1200)
    referee.click_row(register.table, "Rupert")
    referee.choose(register.when, "10 minutes")
    press(referee, "Check in")
    referee.click_row(register.table, "Odile")
    press(referee, "Check out")
    referee.click_row(register.table, "Ruffian 1")
    press(referee, "Never came")
    assert register.name.text() == "Tea with the Duke -5"
    absent = "not checked in"
    assert referee.column(register.table, 3) == ["left 14:20", absent, "✔ here, arrived 14:10", absent, absent]


def test_the_walk_through_ends_an_event_in_one_step_and_undo_returns_to_it(referee, events):
    referee.given("event start with 1,2,3", "burn Odile Rur 2", "burn Guy Black", "Rupert 2b", "Odile 1b")
    referee.given("Ruffian* 3b 2b", "timer Fuse 10m", "timer Tea 1h")
    ending = events.today.ending
    press(referee, "End the event…", "5. Finish")
    assert "Ruffian 1 and Ruffian 2 are dying" in referee.read(ending.last.summary)
    assert not ending.last.end.isEnabled()
    press(referee, "1. Still open")
    referee.wait(60)
    assert referee.row(ending.open.table, "Fuse")[2] == "9:00"
    press(referee, "Dead")
    assert not ending.open.dead.isVisible(), "A double click would kill the next one too."
    press(referee, "All the dying")
    referee.pick("Spare")
    referee.click_row(ending.open.table, "Fuse")
    press(referee, "Cancel the timer", "Next")
    referee.click_row(ending.ties.table, "Black")
    press(referee, "Pay XP instead")
    referee.fill(ending.ties.bonus, "4")
    press(referee, "Next")
    referee.fill(ending.xp.each, "3")
    referee.click_row(ending.xp.table, "Odile")
    press(referee, "1 more")
    referee.click_row(ending.xp.table, "Rupert")
    press(referee, "None", "Next")
    referee.click_row(ending.recovery.table, "Rupert")
    press(referee, "Next")
    referee.enter("Guy 2la")
    assert "Recovered: Odile, Guy and Ruffian 2." in referee.read(ending.last.summary)
    press(referee, "End the event")
    assert show(referee, "cast")["characters"] == [
        Having(xp=4, hp=5, ties={"Ruritania": 3}),
        Having(xp=7, hp=5, ties={"Black: Michael=": 1}),
        Having(xp=0, hp=3),
        Having(status="dead"),
        Having(hp=5),
    ]
    assert [timer["name"] for timer in show(referee, "timers")["timers"]] == ["Tea"]
    assert referee.column(events.past.came, 1) == ["Odile", "Guy", "Rupert"]
    referee.press("Ctrl+Z")
    assert "XP: 3 to Guy; 4 to Odile; none to Rupert." in referee.read(ending.last.summary)


def test_an_event_can_be_started_and_ended_by_keyboard(referee, events):
    def use(widget):
        for _ in range(40):
            if QApplication.focusWidget() is widget:
                return referee.press("Space")
            referee.press("Tab")
        pytest.fail(f"Tab never reaches {widget}.")

    today = events.today
    for widget in (today.starting.table, today.starting.start, today.register.end, *[today.ending.onward] * 4):
        use(widget)
    use(today.ending.last.end)
    assert show(referee, "event")["present"] == [Having(name="Odile")]
    assert show(referee, "clock")["between_events"]


def test_f10_between_events_offers_the_next(referee, events):
    referee.given("event start", "event end")
    referee.press("F10")
    assert "stays halted until the next event" in referee.reply
    referee.press("F4")
    assert show(referee, "clock") == Having(halted=False, event="Event 2")


def test_the_invitation_to_set_someone_to_work_is_not_cut_short(referee, events):
    press(referee, "Downtime")
    worker = events.downtime.worker
    arrow_and_padding = 32
    assert worker.fontMetrics().horizontalAdvance(worker.currentText()) + arrow_and_padding <= worker.width()


def test_downtime_by_mouse(referee, events):
    referee.given("event start", "event end")
    downtime = events.downtime
    press(referee, "Downtime")
    referee.choose(downtime.worker, "Odile")
    press(referee, "Start work")
    referee.choose(downtime.worker, "Guy")
    referee.fill(downtime.task, "Ride to Strelsau")
    referee.choose(downtime.takes, "A season")
    referee.click(downtime.push)
    press(referee, "Start work", "Advance by")
    referee.pick("A day")
    assert referee.table(downtime.pending) == [
        ["Potion, Odile", "6d, on day 7"],
        ["Ride to Strelsau, Guy", "29d, on day 30"],
    ]
    press(referee, "Advance until")
    assert referee.table(downtime.done) == [["Potion, Odile", "✔ on day 7"]]
    assert "Completed: Odile's Potion" in referee.reply
    referee.click_row(downtime.pending, "Guy")
    press(referee, "Break it off")
    assert (referee.table(downtime.pending), downtime.next.isVisible()) == ([], False)


def test_an_older_event_s_chronicle_is_exported_from_the_list(qtbot, referee, events):
    referee.given('event start "Fall of Zenda"', "note the gates open", "event end", "event start Spring")
    press(referee, "All events")
    referee.click_row(events.past.table, "Fall")
    press(referee, "Export")
    name = referee.dialog.findChild(QLineEdit, "fileNameEdit")
    assert (name.text(), referee.dialog.isModal()) == ("Fall of Zenda.md", False)
    referee.click(referee.button("Save", referee.dialog))
    file = referee.path.parent / "Fall of Zenda.md"
    qtbot.waitUntil(file.exists, timeout=60_000)
    assert "Note: the gates open" in file.read_text("utf-8")


def test_panels_survive_their_rows_going_while_they_are_hidden(referee, events):
    referee.given("event start with *", "burn Odile Rur", "Guy 5b", "timer 1m")
    press(referee, "End the event…", "2.", "3.", "4.", "All events")
    referee.given(*["undo"] * 11)
    press(referee, "This event", "All events")
    assert referee.table(events.past.table) == []
    referee.given("add Anna", "event start with Anna")
    press(referee, "End the event…", "2.", "3.")
    assert referee.column(events.today.ending.xp.table, 1) == ["Anna"]


def test_a_lasting_effect_is_cast_in_downtime_and_settled_with_the_timers(referee, events):
    referee.given("ability Ward 1d lasts=1mo Warding=1", "learn Rupert Ward 1d", "event start")
    press(referee, "Downtime")
    referee.choose(events.downtime.worker, "Rupert")
    referee.choose(events.downtime.target, "Guy")
    press(referee, "Start work", "Advance until", "This event", "End the event…")
    step = events.today.ending.open
    referee.click_row(step.table, "Ward on Guy")
    press(referee, "Cancel the timer")
    assert show(referee, "Guy")["effects"] == {}
    referee.press("Ctrl+Z")
    referee.click(step.cancel_timers)
    press(referee, "5. Finish", "End the event")
    assert ("Timers cancelled: Ward on Guy" in referee.reply, show(referee, "Guy")["effects"]) == (True, {})
    press(referee, "Rename")
    referee.type("War for the Crown")
    referee.click(referee.dialog.confirm)
    assert show(referee, "event")["name"] == "War for the Crown"


@pytest.mark.parametrize("interruption", ["a restart", "larger text"])
def test_the_choices_for_an_events_end_outlast(referee, events, interruption):
    referee.given("event start with 1,2,3", "burn Odile Rur 2", "Rupert 2b", "timer Tea 1h")
    ending = events.today.ending
    press(referee, "End the event…")
    referee.click(ending.open.cancel_timers)
    press(referee, "Next", "Leave burned", "Next")
    referee.fill(ending.xp.each, "3")
    referee.click_row(ending.xp.table, "Odile")
    press(referee, "1 more", "Next")
    referee.click_row(ending.recovery.table, "Rupert")
    referee.restart() if interruption == "a restart" else referee.press("Ctrl+=")
    referee.open_tab("Events")
    press(referee, "End the event…", "5. Finish", "End the event")
    assert show(referee, "Odile") == Having(xp=4, ties={"Ruritania": 1})
    assert (show(referee, "Rupert"), show(referee, "timers")) == (Having(xp=3, hp=3), {"timers": []})


def test_the_register_takes_several_at_once_and_a_double_click_checks_in(referee, events):
    referee.given("event start with 1")
    register = events.today.register
    referee.double_click_row(register.table, "Guy")
    referee.click_row(register.table, "Odile", Qt.KeyboardModifier.ControlModifier)
    referee.click_row(register.table, "Rupert", Qt.KeyboardModifier.ControlModifier)
    referee.right_click_row(register.table, "Guy", "Check out")
    assert referee.column(register.table, 3)[:3] == ["left 14:00", "left 14:00", "not checked in"]


def test_shift_ticks_a_run_and_a_right_click_offers_the_groups(referee, events):
    referee.given("event start with 2,3", "event end")
    press(referee, "This event")
    table = events.today.starting.table
    referee.click_row(table, "Guy")
    referee.click_row(table, "Ruffian 1", Qt.KeyboardModifier.ShiftModifier)
    assert referee.column(table, 0) == ["☐", "☑", "☑", "☑", "☐"]
    referee.right_click_row(table, "Odile", "last time")
    assert referee.column(table, 0) == ["☐", "☑", "☑", "☐", "☐"]


def test_several_are_ruled_on_at_once_as_an_event_ends(referee, events):
    def choose(table, first, last):
        referee.click_row(table, first)
        referee.click_row(table, last, Qt.KeyboardModifier.ShiftModifier)

    referee.given("event start with 1,2,3", "burn Odile Rur 2", "burn Guy Black", "Ruffian* 3b 2b")
    ending = events.today.ending
    press(referee, "End the event…")
    choose(ending.open.table, "Ruffian 1", "Ruffian 2")
    referee.right_click_row(ending.open.table, "Ruffian 1", "Spare")
    press(referee, "Next")
    choose(ending.ties.table, "Odile", "Guy")
    referee.right_click_row(ending.ties.table, "Guy", "Leave burned")
    press(referee, "Next")
    choose(ending.xp.table, "Odile", "Guy")
    press(referee, "1 more", "5. Finish", "End the event")
    assert show(referee, "Odile") == Having(xp=1, ties={"Ruritania": 1})
    assert show(referee, "Guy") == Having(xp=1, ties={"Black: Michael=": 1})
    referee.double_click_row(events.past.came, "Guy")
    assert (referee.tab, referee.body.controller.person.name) == ("Cast", "Guy")


def test_any_stretch_is_advanced_and_several_break_off_together(referee, events):
    referee.given("event start", "event end", "work Guy,Rupert Digging 1w")
    pending = events.downtime.pending
    press(referee, "Downtime", "Advance by")
    referee.pick("Another")
    referee.fill(referee.dialog.fields[0], "2d")
    referee.click(referee.dialog.confirm)
    referee.return_to_window()
    assert referee.column(pending, 1) == ["5d, on day 7"] * 2
    referee.click_row(pending, "Guy")
    referee.click_row(pending, "Rupert", Qt.KeyboardModifier.ControlModifier)
    referee.right_click_row(pending, "Guy", "Break it off")
    assert referee.table(pending) == []


def test_an_evening_at_the_table_ends_without_ties_or_xp(referee):
    referee.given("games blades", "add Porthos", "event start with *")
    ending = referee.open_tab("Events").today.ending
    press(referee, "End the event…")
    steps = [each.text() for each in ending.sections.buttons if each.isVisible()]
    assert steps == ["1. Still open", "2. Recovery", "3. Finish"]
    press(referee, "Next", "Next", "End the event")
    assert show(referee, "clock")["between_events"]
