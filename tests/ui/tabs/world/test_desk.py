"""The journal, the drawing of relationships and the present year, in the window."""

from itertools import combinations

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_companion.features.canon.relationships import Web
from gm_companion.ui.tabs.world.relationships.layout import centred, everyone
from gm_companion.world.lore import Lore, Relation
from tests.ui.referee import settle
from tests.ui.tabs.world.test_world_tab import click_row, listed, shown, title


@pytest.fixture
def tab(referee):
    return referee.open_tab("World").gazetteer


def names(tab):
    return sorted(box.party.removeprefix("own:") for box in tab.panes.relationships.drawing.sheet.boxes)


def place_of(tab, party):
    drawing = tab.panes.relationships.drawing
    return drawing.place_of(next(box for box in drawing.sheet.boxes if box.party == party))


def test_todays_page_is_one_click_and_is_found_again(referee, tab):
    referee.click(referee.button("Journal"))
    referee.click(referee.button("Write today"))
    referee.type("The ferryman lied.")
    referee.click(referee.button("Write today"))  # Unsaved, it is gone on with.
    referee.click(tab.panel.editor.save)
    [name] = listed(tab.panes.journal.pages)
    assert (shown(referee, name)["text"], shown(referee, name)["secret"]) == ("The ferryman lied.", True)
    referee.enter("show entry Zenda")
    referee.open_tab("Cast")
    referee.press("Ctrl+K")
    referee.type("ferryman")
    referee.press("Return")
    assert title(tab) == name and tab.panes.journal.isVisible()
    referee.click(tab.toolbar.hide_secrets)
    assert listed(tab.panes.journal.pages) == [] and "ferryman" not in tab.page.toPlainText()


def test_a_relationship_is_added_drawn_centred_on_and_hidden(referee, tab):
    referee.given("add Odile", "world add person Havel", "tie Odile Havel 2", "world add person Mirela")
    referee.click(referee.button("Relationships"))
    referee.click(referee.button("Add a relationship"))
    links = tab.panel.editor.links
    referee.type("lover")
    referee.fill(links.to, "Havel")
    referee.click(links.secret)
    referee.click(tab.panel.editor.save)
    assert names(tab) == ["cast:odile", "havel", "mirela"]
    viewport = tab.panes.relationships.drawing.viewport()
    referee.click(viewport, place_of(tab, "cast:odile"))
    assert (referee.tab, title(tab)) == ("World", "Odile")
    QTest.mouseDClick(viewport, Qt.MouseButton.LeftButton, pos=place_of(tab, "own:mirela"))
    assert (names(tab), title(tab)) == (["havel", "mirela"], "Mirela")
    referee.click(tab.toolbar.hide_secrets)
    assert names(tab) == [] and tab.panes.relationships.centre.findText("Mirela") < 0


def test_a_right_click_gives_a_person_a_sheet(referee, tab):
    referee.click(referee.button("Index"))
    click_row(referee, tab.browser.kinds, "People")
    click_row(referee, tab.browser.entries, "Duke Rupert")
    viewport = tab.browser.entries.viewport()
    at = viewport.rect().center()
    QApplication.sendEvent(viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, viewport.mapToGlobal(at)))
    settle()
    referee.pick("Give a sheet: Fudging Blades")
    referee.click(tab.panel.more)
    referee.pick("Open their sheet")
    assert (referee.tab, referee.body.controller.person.name) == ("Cast", "Duke Rupert")


def test_the_present_is_set_on_the_timeline(referee, tab):
    referee.enter("show timeline")
    assert "is the GM's to set" in tab.page.toPlainText()
    tab.panes.timeline.year.setValue(2390)
    referee.click(referee.button("Set the present"))
    assert referee.body.controller.session.campaign.rules.year == 2390
    assert "is the GM's to set" not in tab.page.toPlainText()


@pytest.mark.parametrize("count", [5, 40, 200])
@pytest.mark.parametrize("width", [420, 690])
def test_no_name_covers_another_whatever_order_they_were_written_in(play, qapp, count, width):
    def person(number):
        ties = (Relation("owes", "P0"), Relation("rival", f"P{(number * 7 + 1) % count}"))
        return Lore(f"p{number}", name=f"P{number}", kind="person", links=ties)

    def boxes(people):
        web = Web(type(play.session.campaign).of([play.session.campaign.title, *people]), for_players=False)
        if count > 40:
            return centred(web, "own:p0", QSize(width, 450)).boxes
        return everyone(web, None, QSize(width, 450), QFontMetrics(qapp.font())).boxes

    people = [person(number) for number in range(count)]
    drawn = boxes(people)
    assert len(drawn) == count and drawn == boxes(people[::-1])
    assert not any(one.rect.intersects(other.rect) for one, other in combinations(drawn, 2))
