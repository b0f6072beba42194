import shutil

import pytest

from gm_companion.campaign import sealing
from gm_companion.features.clock.meanwhile import fell_due
from tests.play import Having, Play
from tests.storage.released import KEPT

PLOT = "cue Ambush at 14:30\ncue Toast\ncue Poison 20m after Toast"


def lefts(play):
    return {cue["name"]: cue["left"] for cue in play.show("cues")["cues"]}


def rail(play):
    return [(row["text"], row["left"]) for row in play.show("urgent")["rows"]]


def test_a_cue_runs_by_the_watch_or_in_play_time_after_another(play):
    play.do(PLOT)
    assert lefts(play) == {"Ambush": 1800, "Toast": None, "Poison": None}
    play.do("wait 10m", "fire Toast -2", "halt", "wait 5m")
    assert lefts(play) == {"Toast": 0, "Ambush": 900, "Poison": 1080}
    play.do("go", "advance 3m", "halt -1..now")
    play.reopen()
    assert lefts(play) == {"Toast": 0, "Ambush": 900, "Poison": 900}


def test_a_halted_scene_stops_no_cue(play):
    play.do(PLOT, "add Guy", "scene Ford Guy", "fire Toast", "halt Ford", "wait 5m")
    assert lefts(play)["Poison"] == 900


@pytest.mark.parametrize(
    ("line", "name", "after", "left"),
    [
        ("cue Ambush at the ford at 14:30", "Ambush at the ford", None, 1800),
        ("cue Dinner at the inn", "Dinner at the inn", None, None),
        ("cue Wave 2 @3pm", "Wave 2", None, 3600),
        ("cue Wave 2 20m after Toast", "Wave 2", "Toast", 1200),
        ("cue Happy hour", "Happy hour", None, None),
        ("cue The morning after half an hour after toast", "The morning after", "Toast", 1800),
        ("cue Speech after Toast", "Speech", "Toast", 0),
        ("cue Feast at sun 6pm", "Feast", None, 28 * 3600),
        ("cue Feast at 2027-05-02 14:00", "Feast", None, 24 * 3600),
    ],
)
def test_a_name_needs_no_quotes(play, line, name, after, left):
    play.do("cue Toast", "fire Toast", line)
    assert play.show(f'cue "{name}"') == Having(name=name, after=after, left=left)


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("cue Duel at 2:30", ["cue Duel at 14:30", "cue Duel at 02:30"]),
        ("cue Duel at day 2 7:30", ["cue Duel at day 2 07:30", "cue Duel at day 2 19:30"]),
        ("cue Duel 14:30", ["cue Duel at 14:30"]),
        ("cue Duel sun at 14:30", ["cue Duel at sun 14:30", 'cue "Duel sun" at 14:30']),
        ("cue Duel after dark", ['cue "Duel after dark"']),
        ("cue Duel 5m after Taost", ["cue Duel 5m after Toast"]),
        ("cue Duel 20m", []),
        ("cue Duel 5m after Toast at 15:00", []),
        ("cue ambush at 15:00", ["set cue ambush at 15:00"]),
        ("set cue Toast 5m after Poison", []),
        ("set cue Toast 5m after Toast", []),
        ("set cue Toast name=Poison", []),
        ("delay Toast 5m", []),
        ("delay Ambush 11y", []),
        ("unfire Toast", []),
    ],
)
def test_what_is_unclear_or_impossible_is_refused(play, line, offers):
    play.do(PLOT)
    assert play.offers(line) == offers


@pytest.mark.usefixtures("clocks_change")
def test_days_of_the_event_come_right_when_it_starts_whatever_summer_time_does(tmp_path):
    with Play(tmp_path, "2027-03-01T20:00:00") as play:
        play.do("cue Duel at day 3 14:00", "cue Feast at event sat 19:00", "cue Ball at 2027-03-28 21:00")
        assert play.show("cue Duel") == Having(left=None, state="waiting")
        play.reopen("2027-03-26T18:00:00")  # The clocks go forward two nights later.
        play.do("event start")
        times = [cue["time"] for cue in play.show("cues")["cues"]]
        assert times == ["2027-03-27T19:00:00+00:00", "2027-03-28T14:00:00+01:00", "2027-03-28T21:00:00+01:00"]
        assert "has passed" in play.refused("cue Arrival at day 1 17:00").message


@pytest.mark.usefixtures("clocks_change")
def test_the_hour_that_is_repeated(tmp_path):
    with Play(tmp_path, "2027-10-31T01:50:00+01:00") as play:
        play.do("cue Ghost at 01:30")
        play.reopen()
        assert lefts(play) == {"Ghost": 40 * 60}


def test_a_cue_warns_rings_and_waits_to_be_fired(play):
    play.do(PLOT, "wait 29m")
    assert play.do("ack") == "Acknowledged: Cue “Ambush” in 1:00."
    play.do("wait 6m")
    assert play.do("ack") == "Acknowledged: Cue “Ambush” is due."
    assert play.do("note Quiet", "ack") == "No alarm is waiting."
    assert (rail(play), play.show("cue Ambush")) == ([("Cue “Ambush”", 0)], Having(left=0, fired=False, state="due"))
    play.do("delay Ambush 10m", "wait 5m")
    assert play.do("ack") == "Acknowledged: Cue “Ambush” is due."
    play.do("fire Ambush")
    assert rail(play) == []


def test_the_rail_has_only_the_next_few(play):
    play.do(*(f"cue C{hour} at {hour}:00" for hour in range(15, 23)))
    assert [text for text, _ in rail(play)] == ["Cue “C15”"]
    play.do("add Guy", "Guy 1b", *(f"cue M{minute} at 14:{minute}" for minute in (20, 30, 40, 50)))
    assert [text for text, _ in rail(play)] == ["Cue “M20”", "Cue “M30”", "Cue “M40”", "1 Guy: Single body"]


def test_a_delay_that_would_leave_it_due_counts_from_now(play):
    play.do(PLOT, "wait 45m", "delay Ambush 5m")
    assert lefts(play)["Ambush"] == 300


def test_a_delay_from_here_on_moves_each_later_cue_once(play):
    play.do(PLOT, "cue Early at 14:20", "cue Chase 10m after Ambush", "cue Feast at 19:00", "cue Song 1h after Early")
    play.do("fire Toast", "wait 1m", "cue Late 40m after Toast", "delay Ambush 15m onwards")
    delays = {cue["name"]: cue["delay"] for cue in play.show("cues")["cues"] if cue["delay"]}
    assert delays == {"Ambush": 900, "Late": 900, "Song": 900, "Feast": 900}
    play.do("undo")
    assert lefts(play)["Feast"] == 5 * 3600 - 60


def test_a_new_time_forgets_the_delay_and_other_changes_keep_it(play):
    play.do(PLOT, "delay Ambush,Poison 10m", 'set cue Ambush name="The trap" crew="Kit, Sam"')
    assert play.show("cue trap") == Having(left=2400, crew="Kit, Sam")
    play.do("set cue trap at 15:00", "set cue Poison waiting")
    assert (lefts(play)["The trap"], play.show("cue Poison")) == (3600, Having(after=None, delay=0))


def test_skipping_unfiring_and_removing_leave_followers_waiting(play):
    play.do(PLOT)
    assert "since Toast was skipped" in play.do("skip cue Toast, Ambush")
    assert set(lefts(play).values()) == {None}
    play.do("fire Toast")
    assert (lefts(play)["Poison"], play.offers("fire Toast")) == (1200, ['unfire "Toast"'])
    play.do("unfire Toast,Ambush")
    assert lefts(play) == {"Ambush": 1800, "Toast": None, "Poison": None}
    assert "Poison waits for you" in play.do("remove cue Toast")


def test_a_firing_is_corrected_in_the_chronicle(play):
    play.do(PLOT, "wait 10m", "fire Toast", "retime e4 -5")
    assert lefts(play)["Poison"] == 900
    play.do("void e4")
    assert (lefts(play)["Poison"], play.show("cue Toast")["fired"]) == (None, False)


def test_a_command_is_offered_with_what_it_would_do_and_never_run(play):
    play.do('cue Ambush at 14:30 command="add Bandit x3 npc=yes"', "wait 40m")
    (offer,) = play.session.run("fire Ambush").offers
    assert (offer.line, "Bandit" in offer.result, play.cast("name")) == ("add Bandit x3 npc=yes", True, [])


def test_links_follow_renames(play):
    play.do("add Guy", 'world add place "Old Mill"')
    assert "yet: Nowhere." in play.do('cue Ambush links="Old Mill, Guy; Strelsau, Nowhere"')
    play.do('world rename "Old Mill" "New Mill"', "world rename Strelsau Strelitz", "set Guy name=Gaston")
    assert play.show("cue Ambush")["links"] == ["New Mill", "Gaston", "Strelitz", "Nowhere"]


def test_cues_are_found_copied_down_and_told_after_sleep(play):
    play.do(PLOT, 'set cue Ambush notes="Bring the portcullis" crew=Kit', "fire Toast")
    assert play.ask("search portcullis")["names"] == ["Ambush"]
    lines = [(each["watch"], each["what"], each["note"]) for each in play.show("deadlines")["deadlines"]]
    assert lines == [("14:20:00", "Poison", ""), ("14:30:00", "Ambush", "Kit")]
    since = play.session.present().moment.at
    play.do("wait 1h")
    fell = [(at - since, deadline.come) for at, deadline in fell_due(play.session.present(), since)]
    assert fell == [(1_200_000, "Cue “Poison” is due"), (1_800_000, "Cue “Ambush” is due")]


def test_the_end_of_an_event_names_the_cues_that_never_came(play):
    assert "Cues not fired: Ambush and Poison." in play.do("event start", PLOT, "fire Toast", "event end")


def test_sealing_moves_no_cue(play, monkeypatch):
    monkeypatch.setattr(sealing.sealing, "__defaults__", (1,))
    play.do("add Guy", "cue Toast", "cue Plague 5d after Toast", "fire Toast", "halt", "wait 1h", "go", "advance 1h")
    play.do("Guy 1b", "wait 2d", "Guy 1b")
    before = lefts(play)
    play.session.seal()
    play.reopen()
    assert play.session.campaign.seal and lefts(play) == before
    play.do("unfire Toast", "undo")
    assert lefts(play) == before


def test_a_circle_or_a_lost_leader_in_the_file_only_waits(play):
    play.close()
    cues = [("e1", "A", "e2"), ("e2", "B", "e1"), ("e3", "C", "e9")]
    blocks = "".join(f'\n[[cues]]\nid = "{id_}"\nname = "{name}"\nfollows = "{other}"\n' for id_, name, other in cues)
    typed = '\n[[cues]]\nname = "D"\nwatch = { day = "2027-05-01", time = "15:00" }\n'
    play.path.write_text(play.path.read_text("utf-8") + blocks + typed, "utf-8")
    play.reopen()
    assert lefts(play) == {"A": None, "B": None, "C": None, "D": 3600}


def test_the_kept_file_opens_whole(tmp_path):
    shutil.copy(KEPT / "cues.toml", tmp_path / "zenda.toml")
    with Play(tmp_path, "2027-05-01T14:05:00") as play:
        play.do("event start")
        assert lefts(play) == {"Toast": 0, "Poison": 1200, "Ball": None, "Matins": 68_100, "Ambush": 87_900}
        assert play.show("cue Ambush") == Having(place="Ford", links=["Strelsau"], command="add Bandit x3")


@pytest.mark.parametrize(
    ("details", "ahead"), [("", 60), ("crew=Kit", 300), ("crew=Kit warn=15m", 900), ("crew=Kit warn=none", 0)]
)
def test_a_cue_warns_in_time_to_muster_its_crew(play, details, ahead):
    play.do(f"cue Ambush at 14:30 {details}", f"wait {1799 - ahead}s")
    play.reopen()
    assert play.do("ack") == "No alarm is waiting."
    assert play.do("wait 1s", "ack").startswith("Acknowledged: Cue “Ambush”")


def test_a_warning_is_kept_by_a_spreadsheet_and_can_go_back_to_the_usual(play):
    play.do("cue Ambush at 14:30 warn=10m", "cue Feast at 19:00 warn=none", "export cues plot.csv")
    assert "at most 1 hour" in play.refused("set cue Ambush warn=2h").message
    play.do('set cue Ambush warn=""', "set cue Feast warn=2m")
    assert [cue["warning"] for cue in play.show("cues")["cues"]] == [60, 120]
    play.do("import cues plot.csv")
    assert [cue["warning"] for cue in play.show("cues")["cues"]] == [600, 0]
