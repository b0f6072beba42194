"""What happened and when, and mending it."""

from PySide6.QtCore import QUrl

from gm_companion.language.request import Request


def test_it_lists_when_each_thing_was_entered_and_happened(referee):
    referee.given("add Odile")
    referee.wait(30)
    referee.given("1 1b -4", "timer Fuse 3m", "undo")
    chronicle = referee.open_tab("Chronicle")
    undo, timer, hit, _ = referee.table(chronicle.table)
    assert hit[:3] == ["e2", "14:00:30", "13:56:30"] and "Single body" in hit[3]
    assert timer[3].startswith("(undone)") and undo[3].startswith("Undid e3")
    referee.fill(chronicle.search, "single")
    assert referee.table(chronicle.table) == [hit]


def test_an_entry_is_retimed_and_another_struck_out(referee):
    referee.given("add Odile", "1 1b", "1 2la")
    chronicle = referee.open_tab("Chronicle")
    referee.click_row(chronicle.table, "Double left arm")
    referee.click(chronicle.mending.retime)
    referee.type("13:57")
    referee.press("Return")
    referee.return_to_window()
    referee.click_row(chronicle.table, "Single body")
    referee.click(chronicle.mending.void)
    assert referee.row(referee.open_tab("Field").table, "Odile")[2:] == ["3/5", "standing", "2LA 7:00"]


def test_it_is_filtered_by_character_and_says_what_striking_out_would_change(referee):
    referee.given("add Odile", "add Guy", "1 3b", "2 1b", "1 2la")
    referee.wait(660)
    chronicle = referee.open_tab("Chronicle")
    referee.choose(chronicle.who, "Odile")
    assert referee.column(chronicle.table, 0) == ["e5", "e3", "e1"]
    referee.click_row(chronicle.table, "Double left arm")
    assert referee.read(chronicle.mending.outcome) == "If struck out: Odile is no longer due to die: 2 HP."
    referee.click(chronicle.mending.void)
    assert "Odile is no longer due" in referee.reply
    assert referee.row(chronicle.table, "e5")[3].startswith("Struck out e5")
    assert referee.table(chronicle.table)[1][3].startswith("(struck out)")
    assert not chronicle.mending.void.isVisible()
    referee.fill(chronicle.who, "gu")
    assert referee.column(chronicle.table, 0) == ["e4", "e2"]
    referee.fill(chronicle.who, "nobody")
    assert referee.table(chronicle.table) == []


def test_by_mouse_one_of_two_down_is_moved_and_its_details_filled_in(referee):
    referee.given("add Odile", "add Guy", "add Anna", "down 1,2 -2")
    chronicle = referee.open_tab("Chronicle")
    mending = chronicle.mending
    referee.click_row(chronicle.table, "e4")
    assert not mending.reassign.isVisible() and not mending.amend.isVisible()
    referee.choose(mending.part, "Guy is reported down")
    referee.click(mending.reassign)
    referee.choose(referee.dialog.fields[0], "Anna")
    referee.click(referee.dialog.confirm)
    referee.return_to_window()
    assert "moved from Guy" in referee.reply
    referee.click(mending.amend)
    referee.choose(referee.dialog.fields[0], "Double body")
    referee.choose(referee.dialog.fields[1], "Single left leg")
    referee.click(referee.dialog.confirm)
    referee.return_to_window()
    assert referee.row(referee.open_tab("Field").table, "Anna")[2] == "2/5"


def test_a_line_shows_its_author_and_whether_it_was_overruled(referee):
    referee.given("add Guy", "note Overruled by nobody", "overrule Guy 11la")
    referee.body.controller.submit(Request("Guy 1b", author="Kit"))
    chronicle = referee.open_tab("Chronicle")
    assert referee.row(chronicle.table, "e4")[3].startswith("(from Kit) 1 Guy: Single body")
    assert [chronicle.entries._cells(place)[3].tone for place in (1, 2)] == ["", "warning"]
    referee.click_row(chronicle.table, "e4")
    assert referee.read(chronicle.mending.detail).endswith("Command from Kit: Guy 1b")


def test_a_long_history_is_searched_a_little_at_a_time(referee, qtbot, monkeypatch):
    monkeypatch.setattr("gm_companion.ui.widgets.slices._SLICE", 0)
    monkeypatch.setattr("gm_companion.ui.tabs.chronicle.search.BATCH", 2)
    referee.given("note the first needle", *["note hay"] * 60)
    chronicle = referee.open_tab("Chronicle")
    chronicle.search.setText("needle")
    assert chronicle.table.empty == "Searching…"
    referee.given("note a later needle")
    qtbot.waitUntil(lambda: referee.column(chronicle.table, 0) == ["e62", "e1"])


def test_why_tells_the_story_follows_play_and_leads_to_the_entry(referee, qtbot):
    referee.given('add "<b>Odile"', "1 3b 2la", "note Rain")
    referee.enter("why 1")
    story = referee.page.story
    assert referee.read(story.verdict).startswith("<b>Odile is dying.")
    assert "<b>Odile takes a Triple body." in story.reader.toPlainText()
    qtbot.waitUntil(lambda: story.chart.plot is not None, timeout=20_000)
    assert [name for _, name in story.chart.shown.wounds] == ["Triple body", "Double left arm"]
    referee.wait(600)
    assert "is due to die" in referee.read(story.verdict)
    story.reader.anchorClicked.emit(QUrl("e2.2"))
    assert referee.read(referee.page.mending.detail).endswith("Command: 1 3b 2la")


def test_the_why_button_is_about_the_selected_line(referee):
    referee.given("add Odile", "add Guy", "1 1b", "2 1b")
    chronicle = referee.open_tab("Chronicle")
    referee.click_row(chronicle.table, "Odile: Single")
    referee.click(referee.button("Why?", chronicle))
    assert referee.read(chronicle.story.verdict) == "Odile is standing: 4 HP."
    referee.choose(chronicle.who, "Guy")
    assert referee.read(chronicle.story.verdict) == "Guy is standing: 4 HP."
    assert referee.body.bar.hasFocus()
