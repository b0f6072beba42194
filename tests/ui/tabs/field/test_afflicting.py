def test_someone_is_poisoned_and_given_the_antidote_by_mouse(referee):
    referee.given("add Guy")
    referee.click_row(referee.page.table, "Guy")
    referee.more("Afflict: a poison, curse or spell…")
    form = referee.dialog
    referee.choose(form.fields[1], "5m")
    referee.choose(form.fields[3], "2m")
    referee.click(form.confirm)
    assert "Poison (after 5m, 1 HP every 2m, until dispelled)" in referee.reply
    assert "will die of Poison in 23:00" in referee.reply

    referee.wait(6 * 60)
    assert "Poison drops 1 Guy" in str(referee.rail)
    referee.push(referee.page.patient.wounds, "then every 2m", "Dispel")
    assert "Poison ends → 4 HP" in referee.reply
    assert referee.rail == []


def test_the_rail_names_no_affliction_while_players_can_see_the_window(referee):
    referee.given("add Guy", "afflict Guy Hemlock after 5m every 2m harm=1")
    referee.body.controller.hide_secrets(True)
    assert referee.rail
    assert "Hemlock" not in str(referee.rail)


def test_an_npc_respawns_from_their_menu(referee):
    referee.given("add Bandit hp=3", "dead Bandit")
    referee.click_row(referee.page.table, "Bandit")
    referee.more("Respawn: back fresh")
    assert "back fresh → 3 HP" in referee.reply
