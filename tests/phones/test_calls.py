"""A phone's call counts once, as of its tap, and is acknowledged only when it is on disk."""

import pytest

from gm_companion.phones.veil import handle
from gm_companion.storage.disk import Unsaved
from gm_companion.storage.store import TRAY, Store
from tests.play import Having


def latest(laptop):
    return laptop.data("show history")["entries"][-1]


def test_a_call_is_answered_as_run_answers_it_and_is_its_referee_s(laptop):
    reply = laptop.kit.call("17 took a double to the left arm")
    assert reply == {"ok": True, "message": reply["message"], "data": {}, "entry": "e7", "offers": []}
    assert reply["message"].startswith("17 Odile: Double left arm")
    assert reply["message"].endswith("Entry e7.")
    assert latest(laptop) == Having(author="Kit")


@pytest.mark.parametrize(("line", "left"), [("17 3b", 360), ("17 3b -2", 240)])
def test_it_counts_from_the_tap(laptop, line, left):
    laptop.kit.call(line, ago=240)
    assert laptop.data("show 17")["wounds"] == [Having(window=left)]


def test_a_late_halt_stops_the_scene_from_the_tap(laptop):
    laptop.do("17 3b -5")
    laptop.kit.call("halt Ford", ago=240)
    assert laptop.data("show 17")["wounds"] == [Having(window=540)]


def test_the_same_key_is_one_entry_and_the_same_reply_across_a_restart(laptop):
    first = laptop.kit.call("17 1la", key="a/1 é")
    assert laptop.kit.call("17 1la", ago=3, key="a/1 é") == first
    port = laptop.links.port
    laptop.restart()
    assert laptop.links.port == port
    assert laptop.kit.call("17 1la", ago=90, key="a/1 é") == first
    assert len(laptop.data("show 17")["wounds"]) == 1


def test_a_go_that_changed_nothing_never_ends_a_later_halt(laptop):
    first = laptop.kit.call("go Ford", key="go")
    assert first["entry"] is None
    laptop.restart()
    laptop.kit.call("halt Ford")
    laptop.wait(10)
    assert laptop.kit.call("go Ford", key="go") == first
    assert laptop.data("show scenes")["scenes"][0] == Having(name="Ford", halted=True)


def test_a_refused_call_stays_refused_when_it_would_now_do(laptop):
    first = laptop.kit.send("58 1b", key="a")
    assert (first.status, first.body) == (200, Having(ok=False, tray=False))
    laptop.do("add Lothar number=58")
    laptop.restart()
    assert laptop.kit.send("58 1b", key="a").body == first.body
    assert not laptop.data("show 58")["wounds"]
    assert not laptop.session.tray.waiting


def test_nothing_is_acknowledged_until_it_is_on_disk(laptop, monkeypatch):
    def full(*_):
        raise Unsaved("/home/gm/zenda.history is full.")

    calls = {"a": "17 1la", "b": "go Ford", "c": "58 1b"}
    with monkeypatch.context() as patch:
        patch.setattr(Store, "append", full)
        for key, line in [*calls.items()] * 2:
            answer = laptop.kit.send(line, key=key)
            assert (answer.status, answer.body["ok"]) == (503, False)
            assert b"/home/gm" not in answer.raw
    assert "NOT SAVED" not in laptop.kit.call("17 1la", key="a")["message"]
    assert b"Single left arm" in laptop.play.journal.read_bytes()
    assert len(laptop.data("show 17")["wounds"]) == 1


def test_a_call_refused_after_waiting_goes_to_the_tray_once(laptop):
    tapped = laptop.session.timeline.now().at - 240_000
    for _ in range(2):
        reply = laptop.kit.send("58 3b", ago=240, key="a").body
        assert reply == Having(ok=False, tray=True, offers=[])
        assert "tray" in reply["message"]
        laptop.restart()
    (line,) = laptop.session.tray.waiting
    assert (line.text, line.author, line.at) == ("58 3b", "Kit", tapped)
    assert laptop.kit.field()["tray"] == ["a"]
    assert laptop.sam.field()["tray"] == []


def test_the_gm_may_settle_it_as_no_phone_may_and_it_is_then_the_gm_s(laptop):
    laptop.kit.send("58 3b", ago=240, key="a")
    tray = laptop.session.tray
    (line,) = tray.waiting
    laptop.on_its_thread(lambda: laptop.live.submit(tray.settling(line, line.request("provisional 58 3b"))))
    assert laptop.data("show 58")["wounds"] == [Having(window=360)]
    assert laptop.kit.field()["tray"] == []
    assert not laptop.kit.send("58 3b", ago=300, key="a").body["ok"]
    assert not laptop.kit.send({"command": "take-back", "key": "a"}).body["ok"]
    assert laptop.kit.send("void e7").status == 403
    assert len(laptop.data("show 58")["wounds"]) == 1


@pytest.mark.parametrize("again", [{"ago": 60}, {"tray": True}])
def test_one_refused_at_once_goes_there_if_its_reply_was_lost_or_its_referee_asks(laptop, again):
    laptop.kit.send("58 3b", key="a")
    assert laptop.kit.send("58 3b", key="a", **again).body == Having(ok=False, tray=True)
    assert [line.text for line in laptop.session.tray.waiting] == ["58 3b"]


def test_a_tray_that_cannot_be_written_is_not_acknowledged(laptop):
    blocker = laptop.play.history / TRAY
    blocker.mkdir()
    assert laptop.kit.send("58 3b", ago=60, key="a").status == 503
    blocker.rmdir()
    assert laptop.kit.send("58 3b", ago=61, key="a").body == Having(tray=True)


def test_a_call_over_a_day_old_is_for_the_gm(laptop):
    assert laptop.kit.send("17 3b", ago=90_000).body == Having(ok=False, tray=True)
    assert laptop.kit.send("dead 17", ago=90_000).status == 403
    assert len(laptop.session.tray.waiting) == 1
    assert not laptop.data("show 17")["wounds"]


def test_two_referees_reports_of_one_blow_are_a_doubt(laptop):
    laptop.kit.call("17 2la")
    laptop.wait(200)
    reply = laptop.sam.call({"command": "hit", "who": handle("odile"), "grade": 2, "location": "left-arm"}, ago=195)
    assert "Doubt 1" in reply["message"]
    assert reply["offers"] == []
    assert len(laptop.data("show doubts")["doubts"]) == 1
    assert laptop.kit.row(17) == Having(doubt=True, hp=laptop.hp("Guy") - 2)


def test_buttons_send_values(laptop):
    odile, anna = laptop.kit.row(17), laptop.kit.row(3)
    laptop.kit.call({"command": "down", "who": odile["id"], "earlier": 60}, ago=60)
    (wound,) = laptop.kit.row(17)["wounds"]
    assert wound == Having(window=480, aid="bind")
    laptop.kit.call({"command": "bind", "who": odile["id"], "wound": wound["id"], "medic": anna["id"]}, ago=30)
    assert laptop.kit.row(3)["busy"] == Having(patient=odile["id"], left=150)
    laptop.kit.call({"command": "halt", "scene": odile["scene"]})
    assert laptop.kit.row(17) == Having(running=False)
    laptop.wait(5)
    laptop.kit.call({"command": "go", "scene": odile["scene"]})
    assert laptop.kit.row(17) == Having(running=True)


@pytest.mark.parametrize(
    ("button", "words"),
    [
        ({"command": "bind", "who": handle("odile"), "medic": handle("anna")}, "bind 17 by 3"),
        ({"command": "bind", "who": handle("odile"), "wound": "e90", "earlier": 30}, "bind 17 -30s"),
        ({"command": "hit", "who": "e90", "grade": 3, "location": "body"}, "hit ? 3b"),
        ({"command": "halt", "scene": "e90"}, "halt ?"),
    ],
)
def test_a_refused_button_is_a_line_in_the_tray(laptop, button, words):
    assert laptop.kit.send(button, ago=60).body == Having(ok=False, tray=True)
    assert [line.text for line in laptop.session.tray.waiting] == [words]


def test_a_fault_of_ours_loses_no_call_and_tells_the_phone_nothing(laptop, monkeypatch):
    monkeypatch.setattr(laptop.live, "carry_out", lambda _: open("/no/such/folder"))  # noqa: SIM115
    answer = laptop.kit.send("17 3b")
    assert answer.body == Having(ok=False, tray=True)
    assert b"/" not in answer.raw
    assert [line.text for line in laptop.session.tray.waiting] == ["17 3b"]


def test_an_alarm_that_is_due_rings_before_a_call_is_taken(laptop):
    laptop.do("timer Fuse 10s")
    heard = []
    laptop.live.listeners.append(lambda news: heard.append((bool(news.sound), len(news.present.wounds("odile")))))
    laptop.play.clock.wait(10)
    laptop.kit.call("17 1la")
    assert heard[0] == (True, 0)
