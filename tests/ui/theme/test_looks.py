import re

import pytest
from PySide6.QtGui import QColor, QGuiApplication

from gm_companion.resources import resource_path
from gm_companion.session.computer.preferences import Preferences
from gm_companion.ui.theme.looks import remember_place, show_as_it_was
from gm_companion.ui.theme.style import THEMES, colours


def luminance(colour):
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_every_ink_can_be_read_on_every_ground(name):
    theme = THEMES[name]._asdict()
    grounds = ("window", "base", "raised", "selected", "danger_wash", "warning_wash")
    pairs = [(ink, ground) for ink in ("text", "muted", "accent", "danger", "warning", "good") for ground in grounds]
    pairs += [("faint", ground) for ground in grounds[:3]]
    assert {pair: round(ratio, 2) for pair in pairs if (ratio := contrast(*map(theme.get, pair))) < 4.5} == {}


def test_the_theme_and_the_size_of_text_are_remembered(referee):
    referee.menu("View", "Theme", "Red night")
    referee.menu("View", "Text size", "150%")
    referee.restart()
    assert colours() is THEMES["red night"]
    assert referee.body.font().pixelSize() == 20


def test_larger_text_keeps_the_tab_the_selection_and_what_was_being_typed(referee):
    referee.given("add Guy", "add Odile")
    referee.open_tab("Cast")
    referee.type("1 2b")
    referee.press("Ctrl+=")
    assert (referee.tab, referee.body.controller.person.name, referee.body.bar.text()) == ("Cast", "Odile", "1 2b")
    referee.press("Return")
    assert "Double body" in referee.reply


def test_the_old_choice_of_night_colours_is_kept(newcomer, own_home):
    newcomer.quit()
    (own_home / "preferences.json").write_text('{"night": true}')
    newcomer.launch()
    assert colours() is THEMES["dark"]


def test_a_window_left_on_a_screen_that_is_gone_comes_back_on_one_that_exists(referee):
    referee.window.move(9000, 9000)
    remember_place(referee.window, preferences := Preferences())
    show_as_it_was(referee.window, preferences)
    assert QGuiApplication.screenAt(referee.window.geometry().topLeft())


@pytest.mark.parametrize("name", THEMES)
def test_the_arrows_and_ticks_are_in_their_theme_s_colours(name):
    for glyph in ("up", "down", "tick", "clear"):
        drawing = resource_path("icons", name.replace(" ", "-"), f"{glyph}.svg").read_text()
        assert re.findall("#[0-9a-f]{6}", drawing) == [THEMES[name].base if glyph == "tick" else THEMES[name].muted]


def test_larger_text_keeps_the_patient_on_the_field(newcomer):
    newcomer.click(newcomer.button("Try the sample event"))
    newcomer.enter("11")
    newcomer.press("Ctrl+=")
    newcomer.wait(1)
    assert [who.name for who in newcomer.page.patient.people] == ["Grum"]


def test_a_wound_under_treatment_has_its_time_on_a_line_of_its_own(newcomer):
    newcomer.click(newcomer.button("Try the sample event"))
    newcomer.enter("cauterise 14 by Anna")
    wounds = newcomer.page.patient.wounds
    assert newcomer.column(wounds, 0)[0] == "1. Quin right arm, Sister Anna done in 0:30"
