"""A walk through every tab, sub-page and dialog of the sample event. It stops at each, and gives its name."""

from PySide6.QtWidgets import QDialog

from gm_companion.session.computer.power import Battery
from gm_companion.ui.dialogs.importing import ImportDialog
from gm_companion.ui.shell.menus import Menus
from gm_companion.ui.tabs.duels.blades_forms import ask_shot
from tests.ui.referee import settle

ONLY_ASK_FOR_A_FILE = ("&New", "&Open", "Carry on", "&Import", "E&xport")  # As Save a copy does.


def press(button):
    """Wherever it has been scrolled to."""
    button.click()
    settle()


def each_of(title, buttons):
    for button in buttons:
        press(button)
        yield f"{title}: {button.text().replace('&&', '&')}"


def field(referee):
    tab = referee.body.open_tab("Field")
    yield "Field"
    referee.given("show 7")
    tab.search.setText("g")
    yield "Field: Abilities"
    tab.search.clear()
    referee.given("plan")
    yield "Field: plan"
    tab.answer("timers")
    yield "Field: timers"
    referee.given("show 14")


def duels(referee):
    tab = referee.body.open_tab("Duels")
    yield "Duels: rapiers"
    referee.given("duel Casimir", "roll -4 4")
    yield "Duels: Fudging Blades"
    referee.given("duel Mirela")
    yield "Duels: Tarafore"
    press(tab.new)
    yield from each_of("Duels: new", tab.setting_up.game.buttons)
    press(tab.dice)
    yield from each_of("Duels: dice", tab.checks.which.buttons)
    press(tab.prepare)
    yield "Duels: no encounters"
    referee.given("template Casimir Bravo", 'encounter "The ambush at the ford" Bravo x3')
    yield "Duels: encounters"


def cast(referee):
    tab = referee.body.open_tab("Cast")
    settle()
    referee.body.controller.select(
        next(who.id for who in referee.body.controller.present.campaign.cast if who.number == 17)
    )
    yield from each_of("Cast", tab.sheets.page.buttons)
    tab.answer("lace")
    yield "Cast: adding"
    tab.show_adding(False)
    for who in ("Casimir", "Mirela"):
        referee.given(f"show {who}")
        tab.answer("sheet")
        yield f"Cast: {who}"
    yield from each_of("Cast", tab.view.buttons[1:])
    tab.turn_to("builder")
    yield from each_of("Cast: builder", tab.builder.step.buttons[1:])


def events(referee):
    tab = referee.body.open_tab("Events")
    referee.given("burn 17 Ruritania")
    yield from each_of("Events", tab.sections.buttons[::-1])
    press(tab.today.register.end)
    yield from each_of("Events: ending", tab.today.ending.sections.buttons)
    referee.given("overrule event end")
    tab.answer("event")
    yield "Events: start"
    referee.given("undo", "undo", "go")


def plot(referee):
    referee.given('cue "Ambush at the ford" at day 2 14:30 crew=Kit links=Strelsau command="add Bandit x3"')
    tab = referee.body.open_tab("Plot")
    yield "Plot"
    press(tab.view.buttons[1])
    yield "Plot: chart"
    press(tab.new)
    yield "Dialog: a cue"
    referee.dialog.close()
    referee.return_to_window()


def money(referee):
    referee.given('give 17 "3 marks" for "the toll"')
    yield from each_of("Money", referee.body.open_tab("Money").sections.buttons)


def world(referee):
    tab = referee.body.open_tab("World").gazetteer
    yield from each_of("World", tab.modes.buttons)
    press(tab.modes.buttons[0])
    tab.toolbar.add.setCurrentIndex(0)
    tab.toolbar.add.activated.emit(0)
    yield "World: editor"
    press(referee.button("Discard"))


def the_rest(referee):
    referee.body.open_tab("Chronicle")
    yield "Chronicle"
    referee.given("why 17")
    yield "Chronicle: Why?"
    referee.body.open_tab("House rules")
    yield "House rules"
    tab = referee.body.open_tab("Help")
    yield "Help"
    tab.answer("event.md")
    yield "Help: manual"


def dialogs(referee):
    for action in referee.window.findChild(Menus).actions.values():
        if action.text().endswith("…") and not action.text().startswith(ONLY_ASK_FOR_A_FILE):
            action.trigger()
            settle()
            yield f"Dialog: {action.text().replace('&', '')}"
            for dialog in referee.window.findChildren(QDialog):
                dialog.close()
            referee.return_to_window()


def more_dialogs(referee):
    """Those that no menu opens."""
    roster = referee.body.controller.session.path.with_name("roster.csv")
    roster.write_text("Name,Race,Strength,Favourite colour\nAramis,Human,5,blue\nOdile,Satyr,6,red\n")
    for name, opening in (
        ("import", lambda: ImportDialog(referee.body, referee.body.controller, roster)),
        ("a shot", lambda: ask_shot(referee.body, referee.body.controller)),
        ("clashes", referee.window.status.show_clashes),
        ("in full", referee.body.strip.message.open_whole),
    ):
        opening()
        settle()
        yield f"Dialog: {name}"
        referee.dialog.close()
        referee.return_to_window()


def search(referee):
    referee.body.search("ford")
    yield "Search"
    referee.press("Esc")


def banners(referee):
    referee.body.open_tab("Field")
    referee.wait(55)
    referee.wait(55)
    yield "Alarm"
    low = Battery(percent=9, plugged=False, seconds_left=1200)
    referee.body.power._show_line(low, False)
    referee.body.power._show_banner(low)
    yield "Low battery"
    referee.body.power.banner.hide()
    referee.window.complain("The disk is nearly full, so the next backup may not be made.")
    referee.given("halt")
    yield "Warning, halted"
    referee.given("go")
    referee.restart(after=600)
    yield "Coming back"


PARTS = (field, duels, cast, events, plot, money, world, the_rest, dialogs, more_dialogs, search, banners)


def tour(referee, room, parts=PARTS):
    referee.window.resize(room)
    settle()
    yield "Welcome"
    press(referee.window.welcome.sample)
    for part in parts:
        for name in part(referee):
            referee.window.resize(room)
            for _ in range(4):  # Each nested layout takes a pass of its own.
                settle()
            yield name
