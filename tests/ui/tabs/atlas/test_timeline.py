import random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from gm_companion.ui.tabs.atlas.lanes import slots
from gm_companion.ui.tabs.atlas.timeline_art import GAP, words_width
from gm_companion.ui.theme.style import RED_NIGHT, apply_theme
from gm_companion.world.gazetteer import Gazetteer
from tests.ui.tabs.atlas.charts import click, heard, overlapping, own, settle, world_with


def box_of(timeline, id_):
    return timeline.canvas.places_of([timeline.canvas.slots[id_]])[0][1]


def in_sight(timeline, id_):
    return timeline.canvas.entry_at(at := box_of(timeline, id_).center()) and timeline.canvas.whole().contains(at)


def test_it_is_to_scale_with_ranges_as_bars(timeline):
    found, scale = timeline.canvas.slots, timeline.canvas.per_pixel
    assert len(found) == len(timeline.world.dated) >= 41
    assert (found["sack-of-rome"].start - found["founding-of-rome"].start) * scale == pytest.approx(1208)
    assert (found["wars-for-iberia"].end - found["wars-for-iberia"].start) * scale == pytest.approx(2132 - 1753)
    assert sum(slot.end > slot.start for slot in found.values()) == 5
    view = timeline.canvas.in_view()
    assert view.left() < 0 < 2375 / scale < view.right()


def test_no_event_touches_another_at_any_zoom(themed):
    dice = random.Random(1)
    years = [dice.randrange(2300, 2376) for _ in range(200)] + [2375] * 40
    events = [
        own(f"Raid {n}", "event", year=year, until=year + n % 9 if n % 3 else None) for n, year in enumerate(years)
    ]
    dated = world_with(*events).dated
    for step in range(0, 54, 3):
        found = list(slots(dated, 2 ** (step / 6) / 64, words_width, GAP))
        assert len(found) == len(dated)
        assert overlapping([(each.start - 5, each.lane, each.right + 3, each.lane + 1) for each in found]) is None


def test_it_is_linked_to_entries_both_ways(qtbot, timeline):
    opened = heard(timeline.opened)
    click(timeline, box_of(timeline, "platos-republic").center())
    for _ in range(5):
        timeline.zoom_in.click()
    timeline.select("black-death")
    settle(qtbot, timeline)
    assert opened == ["platos-republic"]
    assert abs(box_of(timeline, "black-death").center().x() - timeline.canvas.whole().center().x()) < 10
    assert (timeline.shows("black-death"), timeline.shows("rome"), timeline.shows("nothing")) == (True, False, False)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Up):
        QTest.keyClick(timeline.canvas, key)
    assert opened[1:] == ["siege-of-constantinople", "black-death", "hundred-years-war"]


def test_a_crowded_year_scrolls_to_the_event_that_is_selected(qtbot, timeline):
    timeline.show_world(world_with(*(own(f"Duel {n}", "event", year=2375) for n in range(60))))
    timeline.select("own:duel 59")
    settle(qtbot, timeline)
    assert in_sight(timeline, "own:duel 59")
    assert timeline.canvas.lane_bar.isVisible()
    timeline.canvas.lane_bar.setValue(0)
    assert not in_sight(timeline, "own:duel 59")


def test_it_follows_the_present_year(qtbot, timeline):
    timeline.set_present_year(9000)
    settle(qtbot, timeline)
    timeline.present.click()
    years = timeline.canvas.box.viewRect()
    assert 8700 < years.left() < 9000 < years.right() < 9300


def test_secret_events_are_marked_and_red_light_stays_red(qapp, qtbot, timeline):
    apply_theme(qapp, RED_NIGHT)
    timeline.show_world(Gazetteer([own("Plot", "event", year=2374, secret=True), own("Ball", "event", year=2375)]))
    settle(qtbot, timeline)
    assert set(timeline.canvas.slots) == {"own:plot", "own:ball"}
    picture = timeline.canvas.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = bytes(picture.constBits())
    assert (max(pixels[0::4]), max(pixels[1::4]), max(pixels[2::4])) == (255, 0, 0)
    timeline.show_world(Gazetteer([own("Ball", "event", year=2375)]))
    settle(qtbot, timeline)
    assert set(timeline.canvas.slots) == {"own:ball"}
    assert "Secret" not in timeline.status.text()


@pytest.mark.parametrize("id_", ["platos-republic", "black-death", "siege-of-constantinople"])
def test_zooming_keeps_the_chosen_event_in_sight(qtbot, timeline, id_):
    timeline.resize(760, 260)
    timeline.select(id_)
    settle(qtbot, timeline)
    for way in (1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1):
        timeline.canvas.leap(way)
        settle(qtbot, timeline)
        assert timeline.canvas.whole().contains(box_of(timeline, id_).topLeft() + QPointF(8, 8))
