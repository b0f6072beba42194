"""Dice and checks, and the Traits that they are made on, by mouse alone."""

from gm_companion.ui.tabs.cast.tabletop import OwnTraits


def open_panel(referee):
    tab = referee.open_tab("Duels")
    referee.click(tab.dice)
    return tab.checks


def test_checks_of_both_games_with_no_duel_under_way(referee):
    referee.given("add Athos blades", "add Jussac blades", "add Rick stunts", "trait Athos Climbing great")
    referee.given("trait Rick Acting 5")
    panel = open_panel(referee)
    form = panel.check
    assert panel.odds.whole == "81.5% to succeed: Athos's Climbing (Great +2) against Good."
    referee.choose(form.dice[0], "-1")
    referee.click(panel.roll)
    assert panel.log.toPlainText().startswith("Good, a success") and form.dice[0].value == ""

    referee.choose(form.difficulty, "someone else")
    referee.choose(form.their_trait, "Perception")
    referee.choose(form.dice[0], "+0")
    referee.choose(form.dice[1], "+3")
    referee.click(panel.secret)
    referee.click(panel.roll)
    assert "In secret: Jussac wins by 1" in panel.log.toPlainText()

    referee.choose(form.who, "Rick")
    assert panel.odds.whole == "89.1% to succeed: Rick's Acting (Very Good 5) against Good (4)."
    referee.press("F5")
    assert len(panel.log.toPlainText().splitlines()) == 3
    referee.body.controller.hide_secrets(True)
    assert len(panel.log.toPlainText().splitlines()) == 1


def test_any_dice_need_nobody(referee):
    panel = open_panel(referee)
    assert not panel.roll.isEnabled()
    referee.click(referee.button("Any dice"))
    referee.choose(panel.dice.expression, "2d6")
    referee.choose(panel.dice.target, "8")
    assert panel.odds.whole.startswith("41.7% to reach 8")
    referee.choose(panel.dice.total, "+9")
    referee.click(panel.roll)
    assert panel.log.toPlainText() == "9 on 2d6, a success against 8."
    referee.fill(panel.dice.expression, "99d6")
    assert "At most 50 dice" in panel.odds.whole


def test_skills_and_gifts_on_the_sheet(referee):
    referee.given("add Athos blades")
    tab = referee.open_tab("Cast")
    (own,) = tab.findChildren(OwnTraits)
    referee.click(own.enter)
    referee.fill(own.name, "Rich")
    referee.choose(own.kind, "Gift")
    referee.click(own.enter)
    assert referee.table(own.table) == [["Climbing", "Skill", "Good"], ["Rich", "Gift", ""]]
    referee.click_row(own.table, "Climbing")
    referee.click(own.forget)
    assert referee.column(own.table, 0) == ["Rich"]


def test_the_new_duel_form_takes_a_trait_for_each_side(referee):
    referee.given("add Rick stunts", "add Imp stunts", "trait Rick Charm 6", "trait Imp Willpower 4")
    form = referee.open_tab("Duels").setting_up
    referee.click_row(form.lists[0], "Rick")
    referee.click_row(form.lists[1], "Imp")
    referee.choose(form.against, "Willpower")
    referee.click(form.start)
    assert "Rick: Charm 6; Imp: Willpower 4" in referee.reply
    assert form.against.value == ""
