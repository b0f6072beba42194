from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from gm_companion.ui.tabs.plot.importing import ImportCues
from tests.ui.referee import settle

PLOT = ("cue Ambush at 14:30 links=Strelsau", "cue Toast", "cue Poison 20m after Toast", "cue Feast at 19:00")


def pick(referee, *texts):
    for text in texts:
        menu = referee.popup
        referee.click(menu, menu.actionGeometry(next(a for a in menu.actions() if a.text() == text)).center())
    referee.return_to_window()


def form_of(referee):
    form = referee.dialog
    form.activateWindow()
    settle()
    return form


def cast(referee):
    return [who.name for who in referee.body.controller.present.campaign.everyone]


def test_a_plot_is_prepared_in_the_form(referee):
    tab = referee.open_tab("Plot")
    referee.click(tab.new)
    form = form_of(referee)
    referee.type("Toast")
    referee.fill(form.time, "7:30")
    referee.click(form.another)
    assert "morning or afternoon" in referee.read(form.preview)
    referee.fill(form.time, "7:30pm")
    referee.click(form.another)
    referee.type("Poison")
    referee.click(form.kind.buttons[1])
    referee.click(form.confirm)
    assert [row[:3] for row in referee.table(tab.list)] == [
        ["Day 1", "19:30", "Toast"],
        ["Day 1", "~19:40", "Poison  (10 minutes after Toast)"],
    ]
    assert "until you start the event" in referee.read(tab.notice)


def test_editing_an_overdue_cue_keeps_its_time(referee):
    referee.given(*PLOT, "delay Ambush 5m")
    referee.wait(3600)
    tab = referee.open_tab("Plot")
    referee.click(tab.panel.more)
    pick(referee, "Edit…")
    form = form_of(referee)
    referee.fill(form.crew, "Kit")
    referee.click(form.confirm)
    assert referee.row(tab.list, "Ambush") == ["Sat 1 May", "14:35", "Ambush", "● DUE", "Kit"]


def test_several_are_delayed_at_once_and_stay_chosen(referee):
    referee.given(*PLOT, "cue Tea at 14:45")
    tab = referee.open_tab("Plot")
    last = tab.list.visualRect(tab.list.model().index(2, 2)).center()
    QTest.mouseClick(tab.list.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, last)
    referee.click(tab.panel.delay)
    pick(referee, "30 minutes")
    tab.list.settle()
    assert referee.column(tab.list, 1)[:3] == ["14:45", "15:00", "19:30"]
    assert referee.read(tab.panel.details) == "Ambush\nFeast"


def test_a_due_cue_rings_and_one_key_runs_the_command_that_is_shown(referee):
    referee.given('cue Ambush at 14:02 command="add Bandit"', 'cue Doom at 14:02 command="add Ogre"')
    referee.press("Shift+F8")
    for _ in range(24):
        referee.wait(5)
    assert (referee.sounds.played[:2], cast(referee)) == (["warning", "alarm"], [])
    assert referee.read(referee.body.due_cue.forecast).startswith("add Bandit → ")
    referee.press("Shift+F8", "Shift+F8")
    assert cast(referee) == ["Bandit"]
    assert referee.read(referee.body.due_cue.forecast).startswith("add Ogre → ")


def test_a_command_too_long_to_show_is_only_offered(referee):
    referee.given(f'cue Ambush at 14:01 command="add Bandit place={"far" * 35} player={"Al" * 50}"')
    referee.wait(60)
    referee.press("Shift+F8")
    assert (cast(referee), "yours to run" in referee.reply) == ([], True)


def test_a_command_that_the_firing_would_change_is_only_offered(referee):
    referee.given("cue Ambush at 14:01 command=undo")
    referee.wait(60)
    referee.press("Shift+F8")
    assert referee.reply.endswith("yours to run: undo")


def test_the_rail_the_search_and_a_link_each_lead_somewhere(referee):
    referee.given(*PLOT, "set cue Feast at 14:50", "add Guy", "down Guy")  # Something urgent opens the rail.
    referee.click_row(referee.body.rail.rows, "Feast")
    assert (referee.tab, referee.page.panel.title.text()) == ("Plot", "Feast")
    referee.press("Ctrl+K")
    referee.type("ambush")
    referee.press("Return")
    referee.click(referee.button("Strelsau"))
    assert referee.tab == "World"


def test_the_chart_has_a_lane_a_day_and_no_label_over_another(referee):
    referee.given(*PLOT, "cue Chase 1m after Ambush", "cue Mass at sun 23:55")
    tab = referee.open_tab("Plot")
    referee.click(referee.button("Time chart"))
    boxes = [label.box for label in tab.chart.labels]
    assert [lane.title for lane in tab.chart.lanes] == ["Sat 1 May", "Sun 2 May", "When you say"]
    assert all(tab.chart.rect().contains(box) and sum(map(box.intersects, boxes)) == 1 for box in boxes)
    referee.click(tab.chart, boxes[1].center())
    assert tab.panel.title.text() == "Chase"


def test_a_spreadsheet_is_previewed_and_then_imported(referee, tmp_path, qtbot):
    path = tmp_path / "plot.csv"
    path.write_text("Cue,Date,Time\nDuel,05/06/2027,14:30\n")
    tab = referee.open_tab("Plot")
    dialog = ImportCues(referee.window, referee.body.controller, path)
    qtbot.waitUntil(lambda: "Row 2" in dialog.message.whole, timeout=60_000)
    assert not dialog.confirm.isEnabled()
    referee.click(dialog.options)
    pick(referee, "Dates in figures", "Day first, as in 31/12")
    qtbot.waitUntil(dialog.confirm.isEnabled, timeout=60_000)
    referee.click(dialog.confirm)
    assert (referee.dialog, referee.row(tab.list, "Duel")[:2]) == (None, ["Sat 5 Jun", "14:30"])


def test_hide_secrets_hides_every_cue(referee):
    referee.given("cue Xyzzy at 14:01 crew=Xyzzy", "cue Xyzzy2 at 14:30")
    tab = referee.open_tab("Plot")
    referee.wait(60)
    referee.body.controller.hide_secrets(True)
    assert (referee.table(tab.list), tab.panel.isVisible(), referee.body.due_cue.isVisible()) == ([], False, False)
    shown = [referee.rail, referee.read(referee.body.alarms.text), referee.enter("show cues"), referee.enter("ack")]
    assert "A cue" in str(shown[0]) and "Xyzzy" not in str(shown)
    assert "Xyzzy" not in referee.enter("show cue x")


def test_the_print_dialog_leaves_notes_off_unless_asked(referee, tmp_path, qtbot):
    referee.given("cue Ambush at 14:30 crew=Kit notes=Portcullis")
    tab = referee.open_tab("Plot")
    referee.click(tab.files)
    pick(referee, "Print for the crew…")
    dialog = form_of(referee)
    referee.click(dialog.confirm)
    dialog.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "plot.pdf"))
    qtbot.waitUntil((tmp_path / "plot.pdf").exists, timeout=60_000)
    text = PdfReader(tmp_path / "plot.pdf").pages[0].extract_text()
    assert "Ambush" in text and "Kit" in text and "Portcullis" not in text


def test_a_longer_warning_is_chosen_in_the_form_and_sounds_then(referee):
    referee.given("cue Ambush at 14:30")
    tab = referee.open_tab("Plot")
    referee.click(tab.panel.more)
    pick(referee, "Edit…")
    form = form_of(referee)
    referee.choose(form.warning, "15 minutes ahead")
    referee.click(form.confirm)
    assert "Warns: 15 minutes ahead" in tab.panel.details.text()
    referee.wait(899)
    assert referee.sounds.played == []
    referee.wait(1)
    assert (referee.sounds.played, referee.body.alarms.heading.text()) == (["warning"], "▲ Soon")
