"""What is lost, corrected or unsaved shows where a referee looks for it."""

from PySide6.QtCore import QPointF

from gm_companion.campaign.queries.event_end import XpChange
from gm_companion.ui.tabs.events.xp_step import XpStep
from tests.ui.tabs.field.test_plan_panel import asked, opened  # noqa: F401


def cast_page(referee, title):
    cast = referee.open_tab("Cast")
    referee.click(referee.button(title))
    return cast


def test_a_restore_can_make_a_halt_of_the_time_since(referee):
    referee.given("add Guy", "down Guy", "backup", "spare Guy")
    referee.wait(900)
    referee.menu("File", "Backups")
    dialog = referee.dialog
    referee.click_row(dialog.table, "By hand")
    dialog.compare()
    assert "counts as play, so at once 1 Guy is due to die" in dialog.meanwhile.text()
    referee.click(dialog.as_halt)
    referee.click(dialog.restore)
    assert (referee.body.controller.present.status("guy"), referee.body.controller.watch.alarms) == ("dying", [])


def test_a_sheet_says_what_is_lost_for_good_and_tabbing_over_it_changes_nothing(referee):
    referee.given("add Guy weapon=rapier class=Gentle", "hit Guy 5la", "dead Guy")
    cast = referee.open_tab("Cast")
    assert cast.sheets.lasting.text() == "✖ Dead, left arm lost"
    replies = []
    referee.body.controller.replied.connect(replies.append)
    for key in ("class", "weapon"):
        cast.lace.form.fields[key].setFocus()
        cast.lace.form.fields[key].activated.emit(0)
        referee.press("Tab")
    assert replies == []


def test_a_half_built_character_outlasts_quitting(referee):
    builder = cast_page(referee, "Builder").builder
    referee.fill(builder.stats.name, "Odile")
    referee.choose(builder.stats.race, "Satyr")
    referee.click(builder.next)
    referee.choose(builder.skills.name, "First Aid")
    referee.click(builder.skills.add)
    draft = builder.draft
    referee.restart()
    builder = cast_page(referee, "Builder").builder
    assert builder.draft == draft
    referee.click(builder.clear)
    referee.restart()
    assert cast_page(referee, "Builder").builder.draft.name == ""


def test_catalogue_edits_outlast_quitting(referee):
    page = cast_page(referee, "Catalogue").catalogue
    page.show_entry("ability", "Bind Wounds")
    assert page.abilities.heals.text() == "1 (rules)"
    page.abilities.description.setPlainText("With cobwebs.")
    referee.click(page.new)
    assert page.abilities.heals.text() == "no"
    page.abilities.description.setPlainText("No name yet.")
    referee.restart()
    page = cast_page(referee, "Catalogue").catalogue
    assert (page.abilities.entry.name, page.abilities.entry.description) == ("", "No name yet.")
    page.show_entry("ability", "Bind Wounds")
    assert page.abilities.entry.description == "With cobwebs."


def test_a_click_on_a_bar_of_the_plan_selects_its_patient(referee, asked, qtbot):  # noqa: F811
    whole = opened(referee, asked, "down Guy,Odile", "add Grum", "hit Grum 4b 4la 4ra -9")
    qtbot.waitUntil(lambda: bool(whole.chart.plot and whole.chart.plot.widget.isVisible()), timeout=60_000)
    qtbot.wait(100)
    plot = whole.chart.plot.widget
    for span in whole.chart.shown.spans:
        at = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF((span.start + span.end) / 2, span.lane + 0.7)))
        referee.click(plot.viewport(), at)
        assert referee.body.controller.person.id == whole.table.key.who == span.who
    assert {span.who for span in whole.chart.shown.spans} == {"guy", "odile"}
    referee.click_row(whole.lost, "Grum")
    assert "Grum" in whole.cost.whole and "Select someone" not in whole.cost.whole


def test_npcs_start_with_no_xp_in_the_walk_through(referee):
    referee.given("add Guy", "add Thug hp=2", "event start with 1,2")
    step = XpStep(referee.body.controller)
    step.each.setValue(3)
    step.refresh(True)
    assert step.exceptions() == {} and step._cells("thug")[-1].text == "none (NPC)"
    step.table.pick("thug")
    step._set_apart(False)
    assert step.exceptions() == {"thug": XpChange(3)}
