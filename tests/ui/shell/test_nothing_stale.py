"""The window repaints and rewords only what has changed. After any play it must look as if it had done everything."""

from random import Random

import pytest

from tests.features.field.doubts.test_any_calls import any_line
from tests.ui.referee import cells_of, settle

OTHERS = ("halt", "go", 'timer "Fuse" 70s', "place Odile ford", "Odile 1b 2", "Odlie 3b", "Guy 4la")


def play(referee, chance):
    line = any_line(chance, referee.body.controller.session.history.last_entry)
    if chance.random() < 0.3:
        line = chance.choice(OTHERS)
    if line.startswith("wait") or chance.random() < 0.3:
        referee.wait(chance.choice([0.4, 1, 1, 25]))
    else:
        referee.body.tray_actions.enter(line)
        settle()


def shown(referee):
    body = referee.body
    patient = body.page.patient
    card = body.tray.card
    labels = [patient.name, patient.outlook, patient.pools, card.title, card.reason, *card.buttons, *card.results]
    tables = [body.page.table, patient.wounds, body.rail.rows, body.tray.rows]
    words = [each.text() for each in labels if each.isVisible()]
    return words, [cells_of(table) for table in tables if table.isVisible()]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_play_it_shows_what_a_new_window_would(referee, seed):
    chance = Random(seed)
    referee.given("add Odile", "add Guy", "add Anna", 'learn Anna "Bind Wounds" 30s')
    referee.open_tab("Field")
    referee.point_away()
    for _ in range(40):
        play(referee, chance)
        for table in (referee.page.table, referee.page.patient.wounds, referee.body.rail.rows):
            if table.isVisible():
                on_screen = referee.pixels(table.viewport())
                assert on_screen == table.viewport().grab().toImage().convertToFormat(on_screen.format())
    was_shown = shown(referee)
    selected = referee.body.controller.person.id
    open_item = referee.body.tray.rows.key
    referee.restart()
    referee.open_tab("Field")
    referee.body.controller.select(selected)
    referee.body.tray_actions.open_item(open_item)
    settle()
    assert shown(referee) == was_shown
