"""Adding characters and keeping their sheets."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetrics

from gm_companion.ui.widgets.popups import on_screen


def test_a_character_and_a_batch_are_added(referee):
    cast = referee.open_tab("Cast")
    referee.fill(cast.adding.name, "Odile")
    referee.choose(cast.adding.keys["race"].box, "Satyr")
    referee.fill(cast.adding.keys["number"].box, "17")
    referee.click(cast.adding.add)
    referee.choose(cast.adding.name, "Ruffian")
    referee.choose(cast.adding.keys["race"].box, "Human")
    referee.fill(cast.adding.count, "2")
    referee.fill(cast.adding.keys["hp"].box, "3")
    referee.click(cast.adding.add)
    assert referee.table(cast.table) == [
        ["17", "Odile", "Satyr", "Lace & Steel"],
        ["18", "Ruffian 1", "Human", "Lace & Steel"],
        ["19", "Ruffian 2", "Human", "Lace & Steel"],
    ]
    assert referee.row(referee.open_tab("Field").table, "Ruffian 2")[2] == "3/3"


def test_a_provisional_character_is_completed_and_keeps_their_wound(referee):
    referee.given("provisional 23 2la")
    cast = referee.open_tab("Cast")
    assert referee.table(cast.table) == [["23", "No. 23", "provisional", "Lace & Steel"]]
    referee.fill(cast.sheets.lace.form.fields["name"], "Rupert")
    referee.click(cast.lace.change)
    referee.fill(cast.sheets.lace.form.fields["max-hp"], "8")
    referee.press("Return")
    assert referee.table(referee.open_tab("Field").table) == [["23", "Rupert", "6/8", "standing", "2LA 10:00"]]


def test_half_typed_text_stays_with_the_character_it_was_meant_for(referee):
    referee.given("add Odile", "add Guy")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Odile")
    referee.fill(cast.sheets.lace.form.fields["name"], "Odette")
    referee.wait(1)
    referee.click_row(cast.table, "Guy")
    assert referee.column(cast.table, 1) == ["Odette", "Guy"]
    assert cast.sheets.lace.form.fields["name"].text() == "Guy"


def test_a_refused_change_is_explained_and_put_back(referee):
    referee.given("add Odile", "add Guy")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Guy")
    referee.fill(cast.sheets.lace.form.fields["number"], "1")
    referee.press("Return")
    assert referee.reply.startswith("✖") and "Odile" in referee.reply
    assert cast.sheets.lace.form.fields["number"].text() == "2"


def test_abilities_and_ties_are_entered_and_removed(referee):
    referee.given("add Anna")
    cast = referee.open_tab("Cast")
    abilities, ties = cast.sheets.skills.abilities, cast.sheets.lace.ties
    referee.click(ties.new)
    referee.choose(ties.kind, "Antipathy")
    referee.fill(ties.name, "The Hanse")
    referee.fill(ties.level, "2")
    referee.click(ties.enter)
    assert referee.table(ties.table) == [["The Hanse", "Antipathy", "2"]]
    referee.click_row(ties.table, "Hanse")
    referee.click(ties.untie)
    assert referee.table(ties.table) == []
    referee.click(referee.button("Skills"))
    referee.choose(abilities.name, "Dodge")
    referee.choose(abilities.grade, "3 minutes")
    referee.click(abilities.learn)
    assert referee.table(abilities.table) == [["Dodge, Reaction", "3 minutes"]]
    referee.click_row(abilities.table, "Dodge")
    referee.click(abilities.forget)
    assert referee.table(abilities.table) == []


def test_a_removal_is_undone_by_the_button(referee):
    referee.given("add Odile", "add Guy")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Odile")
    referee.right_click_row(cast.table, "Odile", "Remove")
    assert referee.column(cast.table, 1) == ["Guy"]
    referee.click(referee.button("Undo"))
    assert referee.column(cast.table, 1) == ["Odile", "Guy"]


def test_several_rows_are_chosen_and_removed_together(referee):
    referee.given("add Anna", "add Odile", "add Guy")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Anna")
    referee.click_row(cast.table, "Guy", Qt.KeyboardModifier.ControlModifier)
    referee.right_click_row(cast.table, "Guy", "Remove these 2")
    assert referee.column(cast.table, 1) == ["Odile"]


def test_a_campaign_for_one_tabletop_game_offers_only_that(referee):
    referee.given("games blades")
    cast = referee.open_tab("Cast")
    assert [each.text() for each in cast.view.buttons if each.isVisible()] == ["Sheets", "Table", "Templates"]
    assert [cast.narrow.itemText(n) for n in range(cast.narrow.count())] == ["Everyone", "Living", "Dead", "Hidden"]
    referee.fill(cast.adding.name, "Athos")
    referee.click(cast.adding.add)
    assert cast.sheets.blades.isVisible() and not cast.adding.game.isVisible()
    assert [cast.table.isColumnHidden(n) for n in range(4)] == [False, False, True, True]


def test_a_refusal_is_shown_beside_its_button_in_plain_words(referee):
    referee.given("add Guy")
    cast = referee.open_tab("Cast")
    cast.answer("notes")
    give = cast.sheets.notes.purse.give
    referee.click(give)
    note = referee.body.refusal
    assert referee.read(note.words) == "✖ Enter a sum first, such as 3 marks 4 pennies."
    assert on_screen(note).adjusted(0, -8, 0, 8).intersects(on_screen(give))
    referee.enter("add Odile")
    assert not note.isVisible()


def test_a_fighter_is_made_edited_and_copied(referee):
    cast = referee.open_tab("Cast")
    referee.choose(cast.adding.game, "Fudging Blades")
    referee.choose(cast.adding.name, "Captain")
    referee.choose(cast.adding.keys["skill"].box, "Great")
    referee.click(cast.adding.add)
    referee.choose(cast.sheets.blades.form.fields["armour"], "cuirass")
    referee.choose(cast.sheets.blades.form.fields["offhand"], "dagger")
    referee.click(cast.sheets.blades.form.fields["trained"])
    referee.click(cast.more)
    referee.pick("Copy")
    assert referee.table(cast.table) == [
        ["1", "Captain", "", "Fudging Blades"],
        ["2", "Captain 2", "", "Fudging Blades"],
    ]
    assert referee.read(cast.sheets.blades.state) == "Great, rapier, dagger, cuirass, trained; unhurt, standing"


def test_traits_are_entered_and_removed(referee):
    referee.given("add Rick stunts")
    sheet = referee.open_tab("Cast").sheets.stunts
    referee.choose(sheet.name, "Tough")
    referee.choose(sheet.level, "Very Good")
    referee.click(sheet.enter)
    assert referee.table(sheet.table) == [["Tough", "5", "Very Good", ""]]
    referee.click_row(sheet.table, "Tough")
    referee.click(sheet.forget)
    assert referee.table(sheet.table) == []


def test_the_table_sorts_narrows_and_awards_xp_to_those_listed(referee):
    referee.given("add Ruffian x10 hp=2", "add Odile player=Sam xp=3", "add Guy notes=Traitor", "add Jussac blades")
    cast = referee.open_tab("Cast")
    referee.click(referee.button("Table"))
    table, header = cast.whole.table, cast.whole.table.horizontalHeader()
    for _ in range(2):
        referee.click(header.viewport(), QPoint(header.sectionViewportPosition(1) + 30, 8))
    assert referee.column(table, 1)[:3] == ["Ruffian 10", "Ruffian 9", "Ruffian 8"]
    referee.choose(cast.whole.sort_by, "XP")
    assert referee.column(table, 1)[::12] == ["Odile", "Jussac"]
    referee.choose(cast.narrow, "Player characters")
    referee.click(cast.whole.award)
    assert referee.column(table, 7) == ["4", "1"]
    referee.fill(cast.search, "human trait")
    assert referee.column(table, 1) == ["Guy"]
    referee.click_row(table, "Guy")
    referee.click(cast.whole.open)
    assert cast.lace.form.fields["xp"].text() == "1"


def test_notes_stay_with_their_character_and_outlast_closing_the_window(referee):
    referee.given("add Odile", "add Guy")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Odile")
    referee.click(referee.button("Notes"))
    referee.fill(cast.sheets.notes.notes, 'A "spy" # really')
    referee.press("Return")
    referee.type("Second line")
    referee.wait(1)
    referee.click_row(cast.table, "Guy")
    referee.click(cast.sheets.notes.hidden)
    referee.fill(cast.sheets.notes.notes, "Half typed")
    referee.restart()
    people = referee.body.controller.present.campaign.everyone
    assert [(p.notes, p.hidden) for p in people] == [('A "spy" # really\nSecond line', False), ("Half typed", True)]


def test_an_npc_has_the_short_form_and_is_kept_as_a_template(referee):
    referee.given("add Guard hp=3 weapon=pike")
    cast = referee.open_tab("Cast")
    referee.click(cast.lace.change)
    assert not cast.lace.form.fields["strength"].isVisible()
    assert referee.table(cast.lace.calls)[0] == ["Polearm", "untrained", "Single, for 1 Fatigue"]
    referee.click(referee.button("Skills"))
    skills = cast.sheets.skills.skills
    referee.choose(skills.name, "Polearms")
    referee.click(skills.enter)
    referee.click(cast.more)
    referee.pick("template")
    referee.click(referee.button("Templates"))
    referee.fill(cast.templates.count, "2")
    referee.click(cast.templates.add)
    referee.click(referee.button("Table"))
    assert referee.row(cast.whole.table, "Guard 2")[5:10:4] == ["3/3", "pike, Double"]


def test_an_ability_is_added_to_the_catalogue_changed_and_removed(referee):
    cast = referee.open_tab("Cast")
    referee.click(referee.button("Catalogue"))
    page, form = cast.catalogue, cast.catalogue.abilities
    referee.click(page.new)
    referee.type("Aegis")
    referee.choose(form.lasts, "10 minutes")
    referee.choose(form.skills.lines[0][1], "Sorcery")
    referee.choose(form.skills.lines[1][1], "Alchemy")
    referee.choose(form.after.lines[0][1], "Cantrip")
    referee.click_row(page.table, "Dodge")
    referee.click(page.new)  # What was typed is still there.
    referee.click(page.save)
    needs = "Sorcery 1, Alchemy 1, Ignite Cantrip; 1 minute; lasts 10 minutes"
    assert referee.table(page.table)[0] == [f"Aegis, {needs}", "Campaign"]
    referee.fill(form.name, "Abjure")
    referee.click(page.save)
    assert referee.column(page.table, 0)[:2] == [f"Abjure, {needs}", "Amphibious, Troll; 1 second"]
    referee.right_click_row(page.table, "Amphibious", "Remove")
    assert referee.row(page.table, "Amphibious")[1] == "Removed"
    referee.click(page.more)
    referee.pick("Restore")
    assert referee.row(page.table, "Amphibious")[1] == "Part ours"


def test_a_skill_is_given_a_prerequisite(referee):
    cast = referee.open_tab("Cast")
    referee.click(referee.button("Catalogue"))
    referee.click(referee.button("Skills"))
    referee.click_row(cast.catalogue.table, "Axes")
    referee.fill(cast.catalogue.skills.stats["strength"], "6")
    referee.click(cast.catalogue.save)
    assert referee.row(cast.catalogue.table, "Axes") == ["Axes, Strength 6", "Campaign"]


def test_a_lasting_effect_is_cast_and_ended_on_the_field_tab(referee):
    referee.given("add Witch", "add Guy", "learn Witch Ignition 10s")
    field = referee.open_tab("Field")
    referee.click_row(field.table, "Witch")
    referee.more("Use an Ability", "Ignition")
    referee.choose(referee.dialog.fields[0], "Guy")
    referee.click(referee.dialog.confirm)
    referee.return_to_window()
    referee.point_away()
    referee.wait(15)
    assert referee.rail == [["0:25", "Ignition on 2 Guy, lasting effect"]]
    referee.click_row(field.table, "Guy")
    assert "under Ignition 0:25" in referee.read(field.patient.outlook)
    referee.push(field.patient.wounds, "Ignition", "End")
    assert referee.rail == []


def test_a_homeland_is_chosen_from_the_world_and_a_faction_typed(referee):
    referee.given("add Odile", "add Guy")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Odile")
    referee.click(referee.button("Notes"))
    referee.choose(cast.sheets.notes.bonds["homeland"], "Ruritania")
    referee.fill(cast.sheets.notes.bonds["faction"], "Black Hand")
    referee.click_row(cast.table, "Guy")
    people = referee.body.controller.present.campaign.everyone
    assert [(p.homeland, p.faction) for p in people] == [("Ruritania", "Black Hand"), ("", "")]


def test_a_change_of_text_size_loses_neither_a_build_nor_notes(referee):
    referee.given("add Guy")
    cast = referee.open_tab("Cast")
    referee.click(referee.button("Builder"))
    referee.fill(cast.builder.stats.name, "Odile")
    referee.click(referee.button("Sheets"))
    referee.click(referee.button("Notes"))
    referee.fill(cast.sheets.notes.notes, "Half typed")
    referee.press("Ctrl+=", "Ctrl+-")
    cast = referee.open_tab("Cast")
    assert referee.body.controller.person.notes == "Half typed"
    referee.click(referee.button("Builder"))
    assert cast.builder.stats.name.text() == "Odile"


def test_the_call_of_the_weapon_in_hand_fits_in_bold(referee):
    referee.given("add Guy weapon=cutlass")
    calls = referee.open_tab("Cast").sheets.lace.calls
    bold = calls.font()
    bold.setBold(True)
    weapon, _, call = referee.row(calls, "Cutting sword")
    padding = 12
    assert QFontMetrics(bold).horizontalAdvance(weapon) + padding <= calls.columnWidth(0)
    assert QFontMetrics(bold).horizontalAdvance(call) + padding <= calls.columnWidth(2)


def test_a_duellist_s_technique_fits_among_their_calls(referee):
    referee.given("add Odile weapon=rapier technique=5")
    calls = referee.open_tab("Cast").sheets.lace.calls
    _, skill, _ = referee.row(calls, "Rapier")
    padding = 12
    assert calls.fontMetrics().horizontalAdvance(skill) + padding <= calls.columnWidth(1)


def test_a_sheet_s_numbers_are_text_until_they_are_to_be_changed(referee):
    referee.given("add Odile strength=7 side=Crown")
    sheet = referee.open_tab("Cast").lace
    assert "Strength\xa07" in referee.read(sheet.stats) and "Crown" in referee.read(sheet.stats)
    assert not sheet.form.fields["strength"].isVisible()
    referee.click(sheet.change)
    referee.fill(sheet.form.fields["max-hp"], "9")
    referee.click(sheet.change)
    assert "HP\xa09" in referee.read(sheet.numbers)


def test_a_name_that_the_catalogue_has_is_refused_beside_save(referee):
    cast = referee.open_tab("Cast")
    referee.click(referee.button("Catalogue"))
    referee.click(cast.catalogue.new)
    referee.type("dodge")
    referee.click(cast.catalogue.save)
    assert "has Dodge already" in referee.read(cast.catalogue.problem)


def test_what_the_catalogue_lacks_is_the_name_of_a_new_entry(referee):
    cast = referee.open_tab("Cast")
    referee.click(referee.button("Catalogue"))
    referee.fill(cast.catalogue.search, "Aegis")
    referee.click(cast.catalogue.new)
    assert cast.catalogue.abilities.entry.name == "Aegis"
