from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument

from tests.ui.referee import settle


def test_a_search_narrows_the_contents_and_enter_goes_from_match_to_match(referee):
    page = referee.open_tab("Help")
    referee.fill(page.search, "farthing")
    assert "Money" in referee.column(page.contents, 0) and "Triage" not in referee.column(page.contents, 0)
    referee.click_row(page.contents, "Money")
    first = page.text.textCursor().position()
    referee.click(page.search)
    referee.press("Return")
    assert page.text.textCursor().position() > first
    assert page.text.textCursor().selectedText().lower() == "farthing"


def test_a_link_to_a_section_opens_at_its_heading(referee):
    text = referee.open_tab("Help").text
    text.anchorClicked.emit(QUrl("commands.md#nights"))
    assert text.cursorForPosition(QPoint(20, 10)).block().text() == "Nights"


def test_pictures_fit_the_page_and_a_change_of_width_keeps_the_readers_place(referee):
    text = referee.open_tab("Help").text
    text.anchorClicked.emit(QUrl("triage.md#those-who-arent-saved"))
    referee.window.resize(1000, 768)
    settle()
    picture = text.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("screenshots/plan.png"))
    assert 300 < picture.width() < text.viewport().width()
    assert text.cursorForPosition(QPoint(20, 10)).block().text() == "Those who aren't saved"


def test_under_red_night_a_picture_has_no_green_in_it(referee):
    text = referee.open_tab("Help").text
    referee.window.set_theme("red night")
    picture = text.loadResource(QTextDocument.ResourceType.ImageResource, QUrl("screenshots/field.png"))
    shades = [picture.pixelColor(x, y) for x in range(0, picture.width(), 5) for y in range(0, picture.height(), 5)]
    assert max(shade.red() for shade in shades) > 150
    assert all(shade.blue() == 0 and shade.green() <= shade.red() / 2 for shade in shades)
