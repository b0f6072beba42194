"""Adding characters and keeping their sheets."""


def test_a_character_and_a_batch_are_added(referee):
    cast = referee.open_tab("Cast")
    referee.fill(cast.adding.name, "Odile")
    referee.choose(cast.adding.keys["race"][1], "Satyr")
    referee.fill(cast.adding.keys["number"][1], "17")
    referee.click(cast.adding.add)
    referee.choose(cast.adding.name, "Ruffian")
    referee.choose(cast.adding.keys["race"][1], "Human")
    referee.fill(cast.adding.count, "2")
    referee.fill(cast.adding.keys["hp"][1], "3")
    referee.click(cast.adding.add)
    assert referee.table(cast.table) == [
        ["17", "Odile", "Satyr"],
        ["18", "Ruffian 1", "Human"],
        ["19", "Ruffian 2", "Human"],
    ]
    assert referee.row(referee.open_tab("Field").table, "Ruffian 2")[2] == "3/3"


def test_a_provisional_character_is_completed_and_keeps_their_wound(referee):
    referee.given("provisional 23 2la")
    cast = referee.open_tab("Cast")
    assert referee.table(cast.table) == [["23", "No. 23", "provisional"]]
    referee.fill(cast.sheets.lace.form.fields["name"], "Rupert")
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
    referee.choose(abilities.name, "Dodge")
    referee.choose(abilities.grade, "10 minutes")
    referee.click(abilities.learn)
    referee.choose(ties.kind, "Antipathy")
    referee.fill(ties.name, "The Hanse")
    referee.fill(ties.level, "2")
    referee.click(ties.enter)
    assert referee.table(abilities.table) == [["Dodge", "10 minutes", "Reaction"]]
    assert referee.table(ties.table) == [["The Hanse", "Antipathy", "2"]]
    referee.click_row(abilities.table, "Dodge")
    referee.click(abilities.forget)
    referee.click_row(ties.table, "Hanse")
    referee.click(ties.untie)
    assert referee.table(abilities.table) == referee.table(ties.table) == []


def test_a_removal_is_undone_by_the_button(referee):
    referee.given("add Odile", "add Guy")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Odile")
    referee.click(cast.remove)
    assert referee.column(cast.table, 1) == ["Guy"]
    referee.click(referee.button("Undo"))
    assert referee.column(cast.table, 1) == ["Odile", "Guy"]


def test_a_double_click_on_remove_takes_nobody_else(referee):
    referee.given("add Anna", "add Odile")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "Odile")
    referee.click(cast.remove)
    assert not cast.remove.isEnabled()


def test_a_fighter_is_made_edited_and_copied(referee):
    cast = referee.open_tab("Cast")
    referee.choose(cast.adding.game, "Fudging Blades")
    referee.choose(cast.adding.name, "Captain")
    referee.choose(cast.adding.keys["skill"][1], "Great")
    referee.click(cast.adding.add)
    referee.choose(cast.sheets.blades.form.fields["armour"], "cuirass")
    referee.choose(cast.sheets.blades.form.fields["offhand"], "dagger")
    referee.click(cast.sheets.blades.form.fields["trained"])
    referee.click(cast.copy)
    assert referee.table(cast.table) == [["1", "Captain", "Blades"], ["2", "Captain 2", "Blades"]]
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
