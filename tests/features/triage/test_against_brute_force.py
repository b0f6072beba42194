"""Small random battles under random house rules. For more: GM_TRIAGE_SEEDS=1000-5000 pytest THIS_FILE"""

import os
from contextlib import suppress
from functools import partial
from itertools import combinations
from random import Random

import pytest

from gm_companion.rules.clock import GAME
from gm_companion.rules.lace.scenes import rebased
from gm_companion.rules.refusal import Refusal
from tests.features.triage.brute_force import Field, TooMany, doomed, outcomes
from tests.play import Play

SEEDS = range(*map(int, os.environ.get("GM_TRIAGE_SEEDS", "0-100").split("-")))
BATCH, MOST_ORDERS = 50, 600
KITS = (
    ['"Bind Wounds" 3m'],
    ['"Bind Wounds" 3m', "Cauterise 1m"],
    ['"Bind Wounds" 1m', "Cauterise 3m"],
    ['"Bind Wounds" 3m', "Cauterise 30s"],
    ['"Heal Light Wounds" 1m', "Cauterise 1m"],
    ['"Heal Light Wounds" 1m', '"Bind Wounds" 3m'],
    ['"Bind Wounds" 1m', "Surgery 3m heals=2"],
    ["Surgery 3m heals=3", "Cauterise 1m heals=2"],
    ['"Bind Wounds" 10m'],
)
# Against 3 HP, where a Triple is a Critical.
FATAL = ("down", "3la", "2b 1la", "2b 2la", "2la 2rl", "1b 1b 1la", "2b 1la 1rl", "2b 1la 3ra", "3la 1b", "down 3ra")
FATAL += ("1b 3ll", "3la 3ra", "down 1b", "2b 2la 3ra")
FELLING = ("2b", "2b", "2b 1la", "3la", "down", "2b 2la")


SCENES = ("Gate", "Ford", "Mill")
AFFLICTIONS = (
    "after 2m harm=1",
    "after 100s harm=3",
    "after 5m harm=2",
    "after 30s every 2m harm=1 lasts 3m",
    "every 4m harm=1",
)


def spread_out(play, dice, walk):
    """Sides, scenes and afflictions. The walks needn't add up: by way of the Mill may be the quickest."""
    names = play.cast("name")
    scenes = SCENES[: dice.choice((2, 2, 3))]
    walks = {
        frozenset(pair): dice.choice((0, 10, 30, 60, 90, 400))
        for pair in combinations(scenes, 2)
        if dice.random() < 0.8
    }
    sides = {name.lower(): dice.choice(("Crown", "Rebels")) for name in names if dice.random() < 0.35}
    play.do(*(f"scene {scene}" for scene in scenes))
    for pair, seconds in walks.items():
        play.do(f"plan walk {seconds}s between {' '.join(sorted(pair))}")
    for name in names:
        if dice.random() < 0.9:
            play.do(f"scene {dice.choice(scenes)} {name}")
        if side := sides.get(name.lower()):
            play.do(f"set {name} side={dice.choice((side, side.lower()))}")
        if dice.random() < 0.15:
            play.do(f"afflict {name} Venom {dice.choice(AFFLICTIONS)}")
    return Field(walk * 1000, {pair: seconds * 1000 for pair, seconds in walks.items()}, {}, sides, set())


def set_up(play, dice, field_dice):
    """Gives the field, and each medic's last patient and when they are done there. With no `field_dice` it is plain."""
    for name, others in {
        "treatment": ("start",),
        "death": ("ten-minutes", "last-window"),
        "pushes": ("2", "3"),
        "window": ("5m", "15m"),
        "bleed": ("5m", "10m"),
    }.items():
        if dice.random() < 0.35:
            play.do(f"rule {name} {dice.choice(others)}")
    walk = dice.choice((0, 0, 0, 20, 45, 90))
    play.do(f"plan walk {walk}s", "wait 20m")
    medics = [f"M{n}" for n in range(dice.choice((1, 2, 2, 2, 3)))]
    hurt = {}
    for medic in medics:
        play.do(f"add {medic} hp=3 wound-level={dice.choice((1, 2, 2))} drive={dice.choice((0, 1, 1, 2, 3))}")
        play.do(*(f"learn {medic} {ability}" for ability in dice.choice(KITS)), f"learn {medic} Pray 3m")
        if medic != "M0" and dice.random() < 0.45:
            hurt[medic] = dice.choice(FELLING).split()
    while sum(map(len, hurt.values())) < (5 if len(medics) < 3 else 4):
        play.do(f"add P{len(hurt)} hp=3")
        hurt[f"P{len(hurt)}"] = dice.choice(FATAL).split()
    for who, wounds in hurt.items():
        ago = dice.randrange(0, 560, 10)
        for wound in wounds:
            ago = dice.randrange(0, min(ago, 170) + 1, 10) if wound[0] == "3" else ago
            play.do(f"down {who} -{ago + 1}s" if wound == "down" else f"hit {who} {wound} -{ago + 1}s")
            ago = dice.choice((ago, dice.randrange(0, ago + 1, 10)))
    field = Field(walk * 1000, {}, {}, {}, set())
    if field_dice:
        field = spread_out(play, field_dice, walk)
    posts = {}
    for medic in medics:
        with suppress(Refusal):
            if (roll := dice.random()) < 0.3:
                play.do(f"{dice.choice(('bind', 'bind', 'cauterise'))} {dice.choice(list(hurt))} by {medic}")
                present = play.session.present()
                who = present.condition(medic.lower())
                posts[who.id] = who.task.patient, present.play_on(GAME) + present.until(who.task.ends, who.clock)
            elif roll < 0.4:
                play.do(f"use {medic} Pray")
    if field_dice and field_dice.random() < 0.2:
        play.do("halt Ford")
    play.do(f"wait {dice.choice((1, 9, 29, 69))}s")
    return field, posts


def cast_parts(play, dice):
    """Gives the NPCs, and the medics who have gone home."""
    names = play.cast("name")
    npcs = {name for name in names if dice.random() < 0.5}
    play.do(*(f"set {name} npc={'yes' if name in npcs else 'no'}" for name in names))
    return npcs, {name for name in names[1:] if name.startswith("M") and dice.random() < 0.15}


def merit(saved, drive, npcs):
    saved = {who.upper() for who in saved}
    return len(saved - npcs), len(saved & npcs), -drive


def only_windows_count(people):
    """Every deadline is a wound's own window."""
    late_hp = any(wound.severed and not wound.left for who in people for wound in who.wounds)
    may_drop = any(who.afflictions and who.name.startswith("M") for who in people)
    return people[0].rules.death != "ten-minutes" and not late_hp and not may_drop


def carry_out(play, steps):
    elapsed = 0
    for step in steps:
        if step["start"] > elapsed:
            play.do(f"wait {step['start'] - elapsed}s")
        elapsed = step["start"]
        play.do(step["command"])


def send_home(play, dice, away):
    unavailable = {who for who in sorted(away) if dice.random() < 0.5}
    if unavailable:
        play.do(f"set {','.join(unavailable)} available=no")
    if away - unavailable:
        play.do("event start with *", f"checkout {','.join(away - unavailable)}")


def check(play, seed):
    dice = Random(seed)
    field, posts = set_up(play, dice, Random(-seed) if seed % 3 else None)
    npcs, away = cast_parts(play, dice)
    send_home(play, dice, away)
    present = play.session.present()
    now = present.play_on(GAME)
    everyone = [
        rebased(present.campaign.conditions.then(who.id, present.moment.at), now) for who in present.campaign.cast
    ]
    people = [who for who in everyone if not (who.scene and present.halt_of(who.scene))]
    field = field._replace(
        away={who.lower() for who in away}, scenes={who.id: play.show(who.name)["scene"] for who in people}
    )
    dying = {who.name for who in people if who.status == "dying" or doomed([who])}
    try_all = partial(outcomes, people, now, field, posts, MOST_ORDERS)
    possible = {}
    with suppress(TooMany):  # The plan is still carried out.
        possible = try_all()
    savable = {who.upper() for saved in possible for who in saved}

    plan = play.ask("plan")
    assert {*plan["saved"], *(loss["name"] for loss in plan["lost"])} == dying
    if compared := bool(plan["exact"] and possible):
        best = merit(plan["saved"], plan["drive"], npcs)
        assert best == max(merit(*each, npcs) for each in possible.items())
        if plan["steps"] and only_windows_count(people):
            in_hand = min(step["start_by"] - step["start"] for step in plan["steps"])
            with suppress(TooMany):
                assert best > max(merit(*each, npcs) for each in try_all((in_hand + 1) * 1000).items())
        assert {loss["name"] for loss in plan["lost"] if loss["savable"] is False} == dying - savable
    assert play.ask("plan") == plan
    halted = {who.name for who in everyone if who not in people and (who.status == "dying" or doomed([who]))}
    assert {each["name"] for each in plan["halted"]} == halted
    if savable and dice.random() < 0.3 and play.show(first := dice.choice(sorted(savable)))["status"] == "dying":
        otherwise, plan = plan, play.ask(f"plan first {first}")
        assert first in plan["saved"] or not plan["exact"]
        if plan["exact"]:
            assert plan["cost"]["lost"] == sorted({*otherwise["saved"]} - {*plan["saved"]})
            assert plan["cost"]["drive"] == plan["drive"] - otherwise["drive"]

    drive = sum(play.cast("drive"))
    carry_out(play, plan["steps"])
    play.do("wait 1h")
    assert sorted(who for who in dying if play.show(who)["status"] == "standing") == plan["saved"]
    assert drive - sum(play.cast("drive")) == plan["drive"]
    return plan | {"compared": compared}


@pytest.mark.parametrize("first", SEEDS[::BATCH])
def test_the_plan_is_the_best_and_saves_whom_it_promised(tmp_path, first):
    plans = []
    for seed in range(first, first + BATCH):
        (folder := tmp_path / str(seed)).mkdir()
        with Play(folder) as play:
            try:
                plans.append(check(play, seed))
            except (AssertionError, Refusal) as error:
                error.add_note("\n".join([f"Seed {seed}:", *(line.words for line in play.session.history.shown)]))
                raise
    assert sum(plan["compared"] for plan in plans) >= 0.7 * BATCH
    assert sum(bool(plan["steps"]) for plan in plans) >= 0.4 * BATCH
