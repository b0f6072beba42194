import pytest
from PySide6.QtCore import Qt

from gm_companion.ui.tabs.money.purse_box import PurseBox


@pytest.fixture
def money(referee):
    referee.given("add Guy", "add Innkeeper", "add Porthos blades")
    return referee.open_tab("Money")


def press(referee, *texts):
    for text in texts:
        referee.click(referee.button(text, referee.page))


def test_giving_paying_and_striking_out_by_mouse(referee, money):
    purses = money.purses
    press(referee, "Purses")
    referee.click_row(purses.table, "Guy")
    press(referee, "+ Dubloon", "Give", "+ Mark", "+ Mark", "+ Penny")
    referee.fill(purses.reason, 'for a "room" to let #2')
    referee.choose(purses.payee, "Innkeeper")
    press(referee, "Pay")
    assert referee.column(purses.table, 1) == ["Guy, 7 sh 1 mk 3 bit 24 p", "Innkeeper, 2 mk 1 p", "Porthos, empty"]
    assert referee.read(purses.balance) == "7 Shillings 1 Mark 3 Bits 24 Pennies"
    assert referee.column(purses.ledger, 0) == [
        '−2 Marks 1 Penny, to Innkeeper, for a "room" to let #2',
        "+1 Dubloon, received",
    ]
    referee.click_row(purses.ledger, "Innkeeper")
    press(referee, "Strike out")
    assert referee.column(purses.table, 1) == ["Guy, 8 sh", "Innkeeper, empty", "Porthos, empty"]


def test_gold_is_listed_as_it_was_given_to_each_of_several(referee, money):
    purses = money.purses
    press(referee, "Purses")
    referee.click_row(purses.table, "Guy")
    referee.click_row(purses.table, "Porthos", Qt.KeyboardModifier.ControlModifier)
    press(referee, "+ Dubloon", "+ Dubloon", "Give")
    assert referee.column(purses.table, 1) == ["Guy, 16 sh", "Innkeeper, empty", "Porthos, 16 sh"]
    referee.restart()
    referee.body.ask_tab("Money", "purses")
    assert referee.column(referee.page.purses.ledger, 0) == ["+2 Dubloons, received"]


def test_a_refused_payment_keeps_what_was_entered(referee, money):
    press(referee, "Purses", "+ Mark", "Pay")
    assert "empty purse" in referee.reply
    assert money.purses.sum.entry.text() == "1 mark"


def test_loot_is_previewed_and_then_shared(referee, money):
    loot = money.loot
    press(referee, "Share loot", "Tick")
    referee.pick("Everyone")
    press(referee, "+ Shilling", "Unequal")
    assert "2 odd farthings to Guy and Innkeeper" in referee.read(loot.preview)
    assert referee.read(loot.preview).startswith("Preview: ")
    referee.choose(loot.double, "Porthos")
    press(referee, "Share it out")
    assert referee.column(loot.table, 3) == ["1 mk", "1 mk", "2 mk"]
    assert not loot.share.isEnabled()


def test_with_nobody_selected_the_ledger_does_not_say_that_no_money_has_moved(referee, money):
    press(referee, "Purses")
    referee.click_row(money.purses.table, "Guy")
    assert money.purses.ledger.empty.startswith("No money")
    referee.given("remove Guy")
    assert money.purses.name.text() == "Select someone"
    assert money.purses.ledger.empty == "Their payments will be listed here."


def test_typed_questions_open_the_right_part(referee, money):
    referee.enter("show purse Porthos")
    assert (money.purses.isVisible(), money.purses.name.text()) == (True, "Porthos")
    referee.enter("coins 2 marks")
    assert (money.converter.isVisible(), money.converter.entry.text()) == (True, "2 marks")


def test_the_purse_on_a_sheet_takes_money_and_leads_to_the_ledger(referee, money):
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Guy")
    press(referee, "Notes")
    box = cast.findChild(PurseBox)
    referee.fill(box.sum, "3 marks")
    referee.fill(box.reason, "wages")
    referee.click(box.give)
    assert box.balance.text() == "3 Marks"
    referee.click(box.ledger)
    assert referee.column(money.purses.ledger, 0) == ["+3 Marks, for wages"]
