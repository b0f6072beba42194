"""Building a character, and spending XP, in the window."""

import pytest
from PySide6.QtCore import Qt


@pytest.fixture
def builder(referee):
    cast = referee.open_tab("Cast")
    referee.click(referee.button("Builder"))
    return cast.builder


def figures(builder, *keys):
    return [builder.summary.figures[key].text().strip() for key in keys]


def trade(referee, builder, line, *choices):
    for pick, choice in zip(builder.stats.pairs[line], choices, strict=False):
        referee.choose(pick, choice)


def buy(referee, shop, text):
    referee.fill(shop.search, text)
    referee.click_row(shop.table, text)
    referee.click(shop.buy)


def build_odile(referee, builder):
    referee.fill(builder.stats.name, "Odile")
    referee.choose(builder.stats.race, "Satyr")
    trade(referee, builder, 0, "Endurance", "Magical", "2")
    assert figures(builder, "HP", "Wound Level", "endurance", "magic") == ["6", "3", "7 ▲", "3 ▼"]
    referee.click(builder.next)
    referee.choose(builder.skills.social_class, "Gentle")
    referee.choose(builder.skills.name, "First Aid")
    referee.click(builder.skills.add)
    referee.click(builder.next)
    buy(referee, builder.buying.shop, "Bind Wounds")
    referee.click(builder.next)
    buy(referee, builder.buying.shop, "Dexterity")
    assert referee.table(builder.buying.table) == [
        ["Bind Wounds 1 (3 minutes)", "free point"],
        ["Dexterity 7", "10 XP"],
    ]
    referee.click(builder.next)
    referee.fill(builder.ties.name, "Ruritania")
    referee.click(builder.ties.add)
    assert referee.read(builder.summary.verdict) == "✔ Within the rules."
    referee.click(builder.finish)


def test_a_whole_build_is_one_undo_and_can_be_brought_back(referee, builder):
    build_odile(referee, builder)
    cast = referee.page
    assert referee.table(cast.lace.ties.table) == [["Ruritania", "Tie", "1"]]
    campaign = referee.body.controller.present.campaign
    referee.click(referee.button("Undo"))
    assert referee.table(cast.table) == []
    referee.click(referee.button("Builder"))
    referee.click(builder.bring_back)
    referee.click(builder.finish)
    assert referee.body.controller.present.campaign.everyone == campaign.everyone


def test_a_broken_rule_is_named_as_you_go_and_the_sheet_says_it_was_overruled(referee, builder):
    referee.fill(builder.stats.name, "Screech")
    trade(referee, builder, 0, "Reason", "Strength", "2")
    referee.choose(builder.stats.race, "Harpy")
    assert "Strength 0" in referee.read(builder.summary.verdict) and not builder.finish.isEnabled()
    referee.choose(builder.stats.race, "Troll")
    trade(referee, builder, 1, "Drive", "Strength")
    rule = "Strength is in two trade-offs, and no stat may be traded twice."
    assert (referee.read(builder.summary.verdict), builder.finish.text()) == (f"✖ {rule}", "Overrule and finish")
    referee.click(builder.finish)
    assert referee.read(referee.page.lace.overruled).endswith(rule)


def test_a_purchase_is_refunded_from_the_ledger(referee):
    referee.given("add Guy")
    page = referee.open_tab("Cast").sheets.experience
    referee.click(referee.button("XP"))
    referee.fill(page.points, "12")
    referee.click(page.award)
    referee.fill(page.shop.search, "Riding")
    referee.click(page.shop.trained)
    referee.click(page.shop.new_skill)
    assert referee.read(page.balance) == "2 XP to spend."
    referee.click_row(page.ledger, "Riding")
    referee.click(page.refund)
    assert referee.column(page.ledger, 2) == ["12", "2", "12"]


def test_a_character_is_built_plays_an_event_and_spends_its_xp_by_the_window_alone(referee, builder):
    build_odile(referee, builder)
    today = referee.open_tab("Events").today
    referee.click_row(today.starting.table, "Odile")
    referee.click(referee.button("Start the event"))

    field = referee.open_tab("Field")
    referee.strike("arm", 2)
    referee.more("Burn")
    referee.wait(3600)
    assert referee.row(field.table, "Odile")[2] == "4/6"

    referee.open_tab("Events")
    for text in ("End the event…", "3. XP"):
        referee.click(referee.button(text))
    referee.fill(today.ending.xp.each, "6")
    referee.click(referee.button("5. Finish"))
    referee.click(today.ending.last.end)
    assert referee.row(referee.open_tab("Field").table, "Odile")[2] == "6/6"

    sheets = referee.open_tab("Cast").sheets
    referee.click(referee.button("XP"))
    buy(referee, sheets.experience.shop, "First Aid")
    assert "Bind Wounds takes 1 minute" in referee.reply
    assert referee.column(sheets.experience.ledger, 1) == ["-5", "+6", "-10", "0", "+10"]
    referee.click(referee.button("Skills"))
    assert referee.row(sheets.skills.abilities.table, "Bind")[1] == "1 minute, push: 30 seconds"


def test_trade_offs_come_a_line_at_a_time(referee, builder):
    trade(referee, builder, 0, "Endurance")
    assert [pair.up.isVisible() for pair in builder.stats.pairs] == [True, True, False, False]


def test_a_double_click_buys_and_several_are_put_back_together(referee, builder):
    referee.click(referee.button("4 Spend XP"))
    for stat in ("Dexterity", "Reason", "Strength"):
        referee.fill(builder.buying.shop.search, stat)
        referee.double_click_row(builder.buying.shop.table, stat)
    assert not builder.buying.remove.isVisible()
    referee.click_row(builder.buying.table, "Dexterity")
    referee.click_row(builder.buying.table, "Strength", Qt.KeyboardModifier.ControlModifier)
    referee.right_click_row(builder.buying.table, "Strength", "Put back")
    assert referee.table(builder.buying.table) == [["Reason 6", "10 XP"]]
    assert not builder.buying.remove.isVisible()
