"""A question is answered wherever its subject is shown."""

from gm_companion.campaign.subjects import Subject
from gm_companion.language.command import COMMANDS
from gm_companion.ui.shell.tabs import TITLE_SHOWING


def test_every_subject_that_a_command_declares_is_shown_somewhere():
    declared = {command.about for command in COMMANDS.values() if command.about}
    apart_from_tabs = {Subject.DEADLINES, Subject.PUBLIC, Subject.SEARCH, Subject.BACKUPS, Subject.CLASHES}
    apart_from_tabs |= {Subject.DOUBTS, Subject.SAFETY, Subject.SITE_MAP, Subject.CHECKLIST}
    assert declared - TITLE_SHOWING.keys() == apart_from_tabs


def test_each_question_turns_to_its_tab(referee):
    referee.given("add Guy", "add Athos blades")
    for line, tab in [
        ("show Athos", "Cast"),
        ("show Guy", "Field"),
        ("why Guy", "Chronicle"),
        ("show initiative", "Duels"),
        ("show purses", "Money"),
        ("show rules", "House rules"),
        ("Guy 1la", "House rules"),
        ("show timers", "Field"),
    ]:
        referee.given(line)
        assert referee.tab == tab, line
    assert referee.page.timers.isVisible()


def test_the_rolls_are_shown_in_their_log_even_when_a_duel_is_under_way(referee):
    referee.given("add Athos blades", "add Jussac blades", "duel Athos vs Jussac", "dice 2d6 total=9")
    assert referee.enter("show rolls") == "✔ 9 on 2d6."
    assert referee.tab == "Duels"
    assert referee.page.checks.isVisible()


def test_an_answer_with_a_page_of_its_own_is_one_line_in_the_strip(referee):
    referee.given("add Guy")
    assert referee.enter("why Guy") == "✔ Guy is standing: 5 HP."
    assert referee.enter("show entry Strelsau") == "✔ Strelsau (City)"
    assert referee.tab == "World"
