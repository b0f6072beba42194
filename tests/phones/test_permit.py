"""No prefix or phrasing takes a phone past the allow-list, and no reply carries what is the GM's alone."""

import builtins
import io
import os

from gm_companion.language.command import COMMANDS
from gm_companion.language.request import Request
from gm_companion.phones.permit import ALLOWED, PhonePermit
from gm_companion.rules.refusal import Forbidden
from gm_companion.session.judging import judge
from tests.play import Having

FORBIDDEN = [
    "dead 17",
    "17 is dead",
    "spare 17",
    "18 1b; dead 17",
    "18 took a single to the body and 17 is dead",
    "18 1b; export roster out.csv",
    "overrule dead 17",
    "overrule 18 1b",
    "overrule bind 18",
    "overrule 58 1b",
    "provisional 58 1b",
    "provisional overrule 58 took a single",
    "18 1b; provisional 58 1b",
    "18 1b via Sam",
    "18 1b; 3 1b via Sam",
    "halt",
    "pause",
    "stop the clock",
    "halt everything",
    "18 1b; halt",
    "go",
    "go Gate",
    "resume Gate -0s",
    "scene Cellar 17",
    "void e7",
    "retime e7 -3",
    "reassign e7 to 18",
    "amend 17 1b",
    "amend e7 1b",
    "17",
    "show 17",
    "show safety",
    "safety 17 asthma",
    "set 17 endurance=3",
    "respawn 17",
    "redo",
    "export roster out.csv",
    "import /etc/hostname",
    "backup restore 1",
    "backup",
    "save as other.toml",
    "print sheets",
    "plan",
    "show cue",
]


def test_what_is_forbidden_changes_nothing_and_stays_out_of_the_tray(laptop):
    laptop.do("17 9b", "halt Gate")
    laptop.wait(5)
    before = laptop.session.campaign
    for line in FORBIDDEN:
        answer = laptop.kit.send(line, ago=0 if "Gate" in line else 60)
        assert (answer.status, answer.body) == (403, Having(ok=False, offers=[], data={})), line
    assert laptop.session.campaign.tables == before.tables
    assert not laptop.session.tray.waiting
    assert not os.listdir()
    assert b"asthma" not in laptop.play.journal.read_bytes()


def test_every_other_command_is_forbidden_before_any_file_is_looked_at(play, monkeypatch):
    play.do("add Odile number=17", "add Guy", "add Anna", "17 3b")
    assert COMMANDS.keys() >= ALLOWED
    present = play.session.present()
    play.show("catalogue")  # What ships is read once.
    looked_at = []
    requests = []
    for name in COMMANDS.keys() - ALLOWED:
        lines = {COMMANDS[name].example or name, f"{name} private.csv"}
        requests += [Request(line) for line in lines]
        if not COMMANDS[name].is_prefix:
            requests.append(Request(command=name))
    for module, name in ((builtins, "open"), (io, "open"), (os, "stat")):
        monkeypatch.setattr(module, name, spy(getattr(module, name), looked_at))
    passed = []
    for request in requests:
        try:
            passed.append(judge(present, play.session.history, request._replace(phone="Kit", permit=PhonePermit())))
        except Forbidden:
            continue
        except Exception as error:
            passed.append((request, error))
    monkeypatch.undo()
    assert [each for each in passed if "private.csv" not in str(each)] == []
    assert not [each for each in passed if not isinstance(each, tuple)]
    assert not [path for path in looked_at if "private" in path or not os.path.isabs(path)]


def spy(function, paths):
    def spying(path, *args, **named):
        paths.append(str(path))
        return function(path, *args, **named)

    return spying


def test_a_call_entered_at_the_laptop_in_a_referee_s_name_is_not_their_phone_s(laptop):
    laptop.do("17 9b", "dead 17 via Kit")
    assert laptop.kit.send("void e8").status == 403
    assert not laptop.kit.send("undo").body["ok"]
    assert laptop.data("show 17")["status"] == "dead"


def test_a_referee_corrects_their_own_calls(laptop):
    laptop.kit.call("17 1la via kit")
    laptop.sam.call("18 1b")
    laptop.kit.call("amend 17 2la")
    laptop.kit.call("retime e7 -2")
    laptop.kit.call("reassign e7 to 3")
    assert laptop.data("show 3")["wounds"] == [Having(grade=2, window=480)]
    laptop.kit.call("void e7")


def test_a_call_too_large_to_judge_quickly_is_refused(laptop):
    laptop.do("add Pirate x60")
    for line in ("Pirate* 1la 1ra", "Pirate* 1la; Pirate* 1ra", "rest Pirate*; down Pirate*"):
        assert "at most 100" in laptop.kit.send(line).body["message"], line
    laptop.kit.call("Pirate* 1la")


def test_only_the_gm_reopens_sealed_history(laptop):
    laptop.do("add Pirate x100", *["Pirate* 1la", "heal Pirate* 1"] * 2)
    laptop.wait(2 * 24 * 3600)
    laptop.on_its_thread(laptop.session.seal)
    assert laptop.kit.send("17 1b -3d", ago=60).body == Having(ok=False, tray=True)
    assert laptop.session.campaign.seal


def test_only_offers_that_the_phone_could_take_are_made(laptop):
    assert laptop.kit.send("58 1b").body["offers"] == []
    assert laptop.kit.send("ded 17").body["offers"] == []
    assert laptop.kit.send("(2+2) marks").body["offers"] == []
    offers = laptop.kit.send("17 double or triple body").body["offers"]
    assert len(offers) == 2
    laptop.kit.call(offers[0]["command"])


PLANTED = """
set Odile notes="xyzzy owes the Duke" player="Xyzzy Player"
safety Odile xyzzy asthma
add "Rupert (GM: xyzzy spy)" number=20
learn 20 "Bind Wounds" 1m
place 17 "the mill (GM: xyzzy trap)"
scene "Crypt (GM: xyzzy)" 20
cue "Xyzzy ambush" notes="xyzzy notes" command="note xyzzy"
timer "Xyzzy fuse" 10m hidden=yes
timer "Xyzzy bell" 10m hidden=yes
note xyzzy remark
halt Gate for xyzzy ankle
world add place "Xyzzy Isle" secret=yes
tie Odile "Xyzzy Isle" 3
"""
PRYING = [
    *("17", "show 17", "how is 17", "why 17", "show history", "show safety 17", "show cues", "show cue q", "fire q"),
    *("cancel q", "cancel the timer", "extend the timer by two minutes", "show scenes", "find q", "show entry q"),
    *("17 1la", "20 1la", "Rupret 1b", "hit Rupret 1b", "bind 17 by 20", "place 20 crypt", "halt q", "halt Crypt"),
    *("halt Gate", "halt Gate for fun", "go Gate", "undo", "undo e1", "scratch that", "scene Gate 17", "down 17"),
    *("burn 17 q", "burn 17 isle", "dispel 17 q", "use 17 q"),
    *(f"{verb} e{entry}" for verb in ("void", "amend", "retime") for entry in range(7, 19)),
]


def test_planted_secrets_reach_no_phone(laptop):
    laptop.do(PLANTED, "add Masked number=30", "hide 30")
    seen = {line: laptop.kit.send(line).raw for line in PRYING}
    laptop.do("go Gate", "go Crypt" if laptop.kit.row(20)["running"] is False else "show clock", "down 18")
    laptop.answer_questions()
    seen["field"] = laptop.kit.get("/api/field").raw
    seen["public"] = laptop.player.get("/api/public").raw
    assert laptop.kit.field()["plan"]
    for what, raw in seen.items():
        assert b"xyzzy" not in raw.lower(), what
        assert os.fsencode(laptop.play.path.parent) not in raw, what
    assert laptop.kit.row(20) == Having(name="Rupert")
    assert laptop.kit.row(30) == Having(name="Masked", hidden=True)
    assert b"Masked" not in seen["public"]


def test_a_refused_line_s_offers_put_no_safety_note_in_the_journal(laptop):
    laptop.kit.send("safty 17 asthma", ago=60)
    assert b"asthma" not in laptop.play.journal.read_bytes()
