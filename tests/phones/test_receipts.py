"""The receipts of phones' calls last as long as the campaign does."""

from gm_companion.phones.calls import Arrival
from gm_companion.phones.sent import Sent
from gm_companion.session.live import LiveSession
from tests.play import Having
from tests.storage.copies.laptops import Laptop, carry
from tests.storage.released import kept


def send(play, key, line):
    return Arrival(LiveSession(play.session), "Kit", Sent(key, line), 0).answer()


def test_those_of_a_kept_campaign_still_answer(tmp_path):
    with kept("phones", tmp_path, "2027-05-01T14:11:00") as play:
        assert play.session.notices() == []
        replies = {key: send(play, key, "18 3b") for key in ("hit", "go", "either", "dead", "lost")}
        assert replies["hit"].body == Having(ok=True, entry="e7")
        assert replies["go"].body == Having(ok=True, entry=None)
        assert len(replies["either"].body["offers"]) == 2
        assert replies["dead"].status == 403
        assert replies["lost"].body == Having(ok=False)
        assert play.show("18")["wounds"] == []


def test_a_phone_s_calls_count_once_after_a_merge(tmp_path):
    with Laptop(tmp_path / "home") as home, Laptop(tmp_path / "away", home.clock) as away:
        home.sit("add Odile number=17", "scene Ford 17")
        carry(home, away)
        away.sit("add Guy number=18")
        home.sit("note Meanwhile")
        home.do("take over")
        first = [send(home, "go", "go Ford"), send(home, "hit", "17 1la")]
        carry(away, home)
        home.sit("catch up")
        home.do("take over")
        send(home, "halt", "halt Ford")
        again = [send(home, "go", "go Ford"), send(home, "hit", "17 1la")]
        assert [reply.body["ok"] for reply in first + again] == [True] * 4
        assert home.show("scenes")["scenes"] == [Having(halted=True)]
        assert len(home.show("17")["wounds"]) == 1
        assert home.show("18")
