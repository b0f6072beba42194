"""What the laptop shows of phones and their calls."""

from tests.ui.phones.handing_out import look, open_panel, send, sign
from tests.ui.shell.radio import waiting


def latest_call(referee):
    return referee.read(referee.window.phones_sign.call)


def test_a_call_shows_at_once_and_takes_nothing_from_the_gm(referee, kit):
    referee.enter("Odile 1b")
    referee.type("Odile 2")
    send(kit, "Guy dying")
    assert "Kit's phone: 2 Guy" in latest_call(referee)
    assert "Guy" in str(referee.rail)
    assert referee.body.controller.person.name == "Odile"
    referee.type("la")
    assert referee.body.bar.text() == "Odile 2la"
    assert referee.body.bar.hasFocus()


def test_the_reply_and_its_offers_stay(referee, kit):
    reply = referee.enter("77 3b")
    offers = [offer.request for offer in referee.body.strip.offers]
    send(kit, "Guy 1b")
    send(kit, "88 2b", ago=60)
    assert referee.reply == reply
    assert [offer.request for offer in referee.body.strip.offers] == offers != []
    assert referee.body.tray_actions.open.text == "77 3b"


def test_a_refused_call_is_in_the_tray(referee, kit):
    send(kit, "88 2b", ago=60)
    assert waiting(referee) == ["88 2b"]
    assert referee.body.tray.isVisible()
    assert "waits in the tray" in latest_call(referee)


def test_a_call_about_someone_hidden_is_not_spelt_out_before_the_players(referee, kit):
    referee.given("set Guy hidden=yes")
    referee.body.controller.hide_secrets(True)
    send(kit, "Guy 1b")
    assert latest_call(referee).endswith("Kit's phone: a call was recorded.")


def test_a_referee_who_goes_quiet_is_warned_of(referee, kit):
    look(kit)
    referee.wait(299)
    assert sign(referee) == "Phones: 0 of 1"
    referee.wait(5)
    assert sign(referee) == "▲ Phones: 0 of 1 · Kit not heard"
    assert "Heard 5 min ago" in referee.row(open_panel(referee).links, "Kit")[0]
    send(kit, "Guy 1b")
    assert sign(referee) == "Phones: 1 of 1"


def test_the_edit_menu_says_whose_call_undo_would_take(referee, kit):
    send(kit, "Guy 1b")
    referee.menu("Edit", "Undo Kit's call")
    assert "Nothing is undone yet" in referee.reply
