"""Undo at the laptop, while calls come in from phones."""

from uuid import uuid4

import pytest

from gm_companion.language.request import Request
from tests.ui.shell.radio import sheet, waiting


def from_phone(referee, name, line):
    referee.body.controller.live.submit(Request(line, author=name, phone=name, key=uuid4().hex))


def wounds(referee):
    return [len(sheet(referee, who)["wounds"]) for who in ("Odile", "Guy", "Anna")]


@pytest.fixture
def overtaken(referee):
    """A slip at the laptop, and Kit's call a moment later."""
    referee.given("add Odile", "add Guy", "add Anna")
    referee.enter("Odile 1b")
    from_phone(referee, "Kit", "Guy 2la")
    return referee


def test_the_button_says_whose_call_it_would_take_back(overtaken):
    undo = overtaken.button("Undo")
    assert undo.text() == "Undo Kit's"
    width = undo.width()
    overtaken.enter("Anna 1b")
    assert undo.text() == "Undo"
    assert undo.width() >= width


def test_ctrl_z_asks_before_taking_back_a_phones_call(overtaken):
    overtaken.press("Ctrl+Z", "Ctrl+Z")
    assert wounds(overtaken) == [1, 1, 0]
    assert "Kit's call" in overtaken.reply
    overtaken.press("F4")
    assert wounds(overtaken) == [1, 0, 0]
    assert "from Kit's phone" in overtaken.reply
    overtaken.press("Ctrl+Z")
    assert wounds(overtaken) == [0, 0, 0]


def test_the_slip_can_be_struck_out_and_the_call_kept(overtaken):
    overtaken.click(overtaken.button("Undo"))
    overtaken.click(overtaken.button("Strike out my own e4"))
    assert wounds(overtaken) == [0, 1, 0]


def test_agreeing_never_takes_back_a_call_that_came_after_the_question(overtaken):
    overtaken.press("Ctrl+Z")
    from_phone(overtaken, "Sam", "Anna 1b")
    overtaken.press("F4")
    assert wounds(overtaken) == [1, 1, 1]
    assert "only the latest change, which is e6" in overtaken.reply


def test_a_typed_undo_asks_too(overtaken):
    assert "Kit's call" in overtaken.enter("undo")
    assert wounds(overtaken) == [1, 1, 0]
    overtaken.press("F4")
    assert wounds(overtaken) == [1, 0, 0]
    assert waiting(overtaken) == []


def test_agreeing_to_a_typed_undo_never_takes_back_a_later_call(overtaken):
    overtaken.enter("undo")
    overtaken.wait(1)
    from_phone(overtaken, "Sam", "Anna 1b")
    assert not any("Sam" in offer.label for offer in overtaken.body.strip.offers)
    overtaken.press("F4")
    assert wounds(overtaken) == [1, 1, 1]
