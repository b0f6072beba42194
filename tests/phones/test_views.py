"""What the pages draw, and how they hear of changes."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from gm_companion.campaign.present import Present
from tests.phones.laptop import Phone
from tests.play import Having


def numbers(field):
    return [row["number"] for row in field["characters"]]


def test_countdowns_are_lengths_from_now_each_on_its_own_clock(laptop):
    laptop.do("down 17", "down 18")
    laptop.wait(60)
    laptop.kit.call("halt Gate")
    laptop.wait(30)
    assert laptop.sam.row(17) == Having(status="dying", death_in=510, running=True)
    assert laptop.sam.row(18) == Having(status="dying", death_in=540, running=False)
    assert laptop.sam.field()["scenes"] == [Having(halted=False), Having(name="Gate", halted=True, halted_by="Kit")]
    laptop.do("advance 1m")
    laptop.wait(1)
    assert laptop.sam.row(17)["death_in"] == laptop.data("show 17")["death_in"] == 449


def test_a_waiting_phone_is_sent_only_who_has_changed(laptop):
    laptop.do("down 18")
    first = laptop.sam.field()
    assert (first["whole"], numbers(first)) == (True, [3, 17, 18])
    laptop.wait(20)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(laptop.sam.field, first["version"])
        laptop.kit.call("17 1b")
        second = waiting.result()
    assert (second["whole"], numbers(second)) == (False, [17])


def test_time_alone_is_a_change_only_when_something_falls_due(laptop):
    laptop.do("down 18")
    laptop.answer_questions()
    version = laptop.sam.field()["version"]
    laptop.wait(5)
    assert laptop.sam.field()["version"] == version
    laptop.wait(600)
    assert laptop.sam.field(version)["characters"] == [Having(number=18, status="death-due")]


def test_a_removal_or_an_unknown_version_gives_the_whole(laptop):
    version = laptop.sam.field()["version"]
    laptop.do("remove 18")
    for after in (version, "nonsense", version + "9" * 5000):
        field = laptop.sam.field(after)
        assert (field["whole"], numbers(field)) == (True, [3, 17])


def test_the_plan_is_made_elsewhere_and_its_step_can_be_sent_back(laptop):
    laptop.kit.call("down 17")
    assert laptop.kit.field()["plan"] is None
    laptop.answer_questions()
    plan = laptop.kit.field()["plan"]
    assert plan == Having(fresh=True, start_in=0, start_by=420)
    assert plan["words"].startswith("Anna (3) → Odile (17): bind")
    laptop.kit.call(plan["do"])
    assert laptop.kit.field()["plan"] == Having(fresh=False, do=None)
    laptop.answer_questions()
    assert laptop.kit.field()["plan"] is None
    assert laptop.kit.row(3)["busy"]


def test_the_players_get_show_public_and_hear_of_nothing_else(laptop):
    laptop.do("timer Fuse 5m")
    first = laptop.player.get("/api/public")
    assert first.body == laptop.data("show public")
    laptop.do("17 3b", "timer Trap 1m hidden=yes")
    assert laptop.player.get("/api/public").headers["X-Version"] == first.headers["X-Version"]
    laptop.do("halt")
    assert laptop.player.get(f"/api/public?after={first.headers['X-Version']}").body == Having(halted=True)


def test_a_referee_added_meanwhile_has_a_field_at_once(laptop):
    mo = Phone(laptop, laptop.on_its_thread(laptop.links.add, "Mo"))
    assert mo.field() == Having(referee="Mo", last=None)


def test_only_those_who_have_changed_are_looked_at_again(laptop):
    laptop.do("add Guard x30")
    laptop.kit.call("18 1b")
    with patch.object(Present, "condition", autospec=True, side_effect=Present.condition) as condition:
        laptop.kit.call("17 1b")
        assert laptop.sam.row(17)["wounds"]
    assert len({call.args[1] for call in condition.call_args_list}) < 5
