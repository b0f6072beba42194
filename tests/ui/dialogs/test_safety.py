def notes(referee):
    return [note.text for note in referee.body.controller.present.safety.all]


def given_players(referee):
    referee.given('add Odile number=17 player="Priya Shah"', 'add Guy player="Bob Jones"', "safety 17 <b>Asthma</b>")


def test_asking_opens_that_players_note_and_keeps_it_out_of_the_reply(referee):
    given_players(referee)
    assert "Asthma" not in referee.enter("show safety 17")
    assert referee.dialog.heading.text() == "Priya Shah"
    assert referee.dialog.note.toPlainText() == "<b>Asthma</b>"


def test_a_note_is_saved_on_going_to_another_player_and_on_closing(referee):
    given_players(referee)
    referee.menu("Casualties", "Players' safety notes…")
    dialog = referee.dialog
    referee.click_row(dialog.players, "Bob Jones")
    referee.click(dialog.note)
    referee.type("Wasps")
    referee.click_row(dialog.players, "Priya Shah")
    assert notes(referee) == ["Wasps", "<b>Asthma</b>"]
    referee.click(dialog.note)
    referee.press("End")
    referee.type(", mild")
    referee.press("Esc")
    assert notes(referee) == ["Wasps", "<b>Asthma</b>, mild"]


def test_emptying_a_note_erases_it_only_once_that_is_confirmed(referee):
    given_players(referee)
    referee.enter("show safety 17")
    dialog = referee.dialog
    referee.click(dialog.note)
    referee.press("Ctrl+A", "Del")
    referee.click(referee.button("Save", dialog))
    assert notes(referee) == ["<b>Asthma</b>"]
    referee.click(referee.button("Erase for good", dialog))
    assert notes(referee) == []


def test_typing_a_number_finds_that_player_and_not_one_whose_number_holds_it(referee):
    given_players(referee)
    referee.given('add Anna number=7 player="Zoe Zed"', "safety 7 Wasps", "crew add Kit")
    referee.menu("Casualties", "Players' safety notes…")
    assert referee.row(referee.dialog.players, "Kit")[1] == "No note"
    referee.type("7")
    assert (referee.dialog.heading.text(), referee.dialog.note.toPlainText()) == ("Zoe Zed", "Wasps")
