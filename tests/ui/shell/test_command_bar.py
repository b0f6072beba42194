"""Typing calls."""

import pytest


@pytest.fixture
def bar(referee):
    referee.given("add Odile number=17", "add Oswald", "add Anna")
    return referee.body.bar


def hp(referee):
    return referee.row(referee.page.table, "Odile")[2]


def test_the_result_is_previewed_and_nothing_changes_before_enter(referee, bar):
    referee.type("17 3b 1la -4")
    result = "17 Odile: Triple body, Single left arm at 13:56 → 1 HP, knocked out."
    assert (referee.reply, hp(referee)) == (f"Enter ▸ {result}", "5/5")
    referee.press("Return")
    entry = referee.body.controller.session.history.last_entry
    assert (referee.reply, hp(referee), bar.text()) == (f"▼ Recorded: {result} Entry e{entry}.", "1/5", "")


def test_the_preview_counts_down(referee, bar):
    referee.type("17 5ra @13:59")
    assert "bleeds out in 2:00" in referee.reply
    referee.wait(10)
    assert "bleeds out in 1:50" in referee.reply


def test_tab_completes_commands_and_names(referee, bar):
    referee.type("caut")
    referee.press("Tab")
    referee.type("od")
    referee.press("Tab")
    assert bar.text() == "cauterise Odile "


def test_several_completions_are_stepped_through_or_clicked(referee, bar):
    referee.type("hit o")
    referee.press("Tab")
    assert bar.text() == "hit Odile"
    referee.press("Tab")
    assert bar.text() == "hit Oswald"
    referee.click(referee.button("Odile", referee.body.strip))
    assert bar.text() == "hit Odile "


def test_history_keeps_the_draft_and_outlasts_a_restart(referee, bar):
    referee.enter("17 1b", "timer Fuse 3m")
    referee.type("hal")
    referee.press("Up", "Up")
    assert bar.text() == "17 1b"
    referee.press("Down", "Down")
    assert bar.text() == "hal"
    referee.restart()
    referee.press("Up")
    assert referee.body.bar.text() == "timer Fuse 3m"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shwo 17", "Did you mean show?"),
        ("Rupert 2b", "Nobody is called “Rupert”"),
        ("Odile took a double or triple", "leaves a choice open"),
        ("17 2b @2:03", "probably a slip"),
    ],
)
def test_a_refused_line_is_kept_with_its_cause_and_changes_nothing(referee, bar, line, cause):
    reply = referee.enter(line)
    assert reply.startswith("✖") and cause in reply
    assert (bar.text(), hp(referee), referee.rail) == ("", "5/5", [])
    assert [each.text for each in referee.body.tray_actions.lines] == [line]


def test_f4_takes_the_nearest_thing_that_would_work(referee, bar):
    referee.enter("Odile took a double or triple")
    referee.press("F4")
    assert (hp(referee), bar.text()) == ("3/5", "")


def test_typing_in_a_table_goes_to_the_bar(referee, bar):
    referee.page.table.setFocus()
    assert not bar.hasFocus()
    referee.type("17 2b")
    referee.press("Return")
    assert hp(referee) == "3/5"


def test_undo_takes_back_typing_before_it_takes_back_a_call(referee, bar):
    referee.enter("17 2b")
    referee.type("halt")
    referee.press("Ctrl+Z")
    assert (bar.text(), hp(referee)) == ("", "3/5")
    referee.press("Ctrl+Z")
    assert hp(referee) == "5/5"


def test_coins_opens_the_converter_on_the_sum(referee):
    referee.enter("coins 2 dubloons")
    converter = referee.page.converter
    assert (referee.tab, converter.entry.text()) == ("Money", "2 dubloons")
    assert {row.coin.name: row.comes_to.text() for row in converter.table.rows}["Mark"] == "64"
    assert referee.body.bar.hasFocus()


def test_find_opens_the_gazetteer_on_the_entry(referee):
    referee.enter("find ruritania")
    assert (referee.tab, referee.page.gazetteer.page.toPlainText().splitlines()[0]) == ("World", "Ruritania")
    assert referee.body.bar.hasFocus()


def test_help_opens_on_the_command_asked_about(referee):
    referee.enter("help cauterise")
    text = referee.page.text.toPlainText()
    assert referee.tab == "Help" and "cauterise WHO" in text and "advance DURATION" not in text


def test_the_first_letters_of_a_command_show_its_form_and_no_complaint(referee, bar):
    referee.type("bi")
    assert referee.reply.startswith("bind WHO [wound=N]")
