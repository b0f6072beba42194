"""Afflictions, with late reports, undo and restarts, against a simulation that goes a second at a time."""

from dataclasses import dataclass
from random import Random

import pytest

from gm_companion.rules.refusal import Refusal

MAX_HP = 6
WINDOW = 60
LOOK_AHEAD = 1200  # Seconds. Whatever these afflictions will do, they have done by then.


@dataclass
class Hurt:
    left: int
    shuts: int


class Simulation:
    def __init__(self, death_rule):
        self.death_rule = death_rule
        self.respawn(0)

    def respawn(self, now):
        self.hurts = []
        self.poisons = []
        self.felled_at = None
        self.due_at = None
        self.hp = MAX_HP

    def afflict(self, now, name, after, every, harm, lasts):
        self.poisons.append((name, now + after, every, harm, lasts))
        if not after and self.due_at is None:
            self.hit(now, harm)

    def dispel(self, now, name):
        self.poisons = [poison for poison in self.poisons if poison[0] != name]

    def hit(self, now, points):
        if 0 < self.hp <= points:
            self.felled_at = now
        self.hp -= points
        self.hurts.append(Hurt(points, now + WINDOW))

    def heal(self, now, points):
        for hurt in sorted(self.hurts, key=lambda hurt: (hurt.shuts < now, hurt.shuts)):
            given = min(points, hurt.left)
            hurt.left -= given
            points -= given
            self.hp += given

    def spare(self, now):
        self.heal(now, max(0, 1 - self.hp))
        self.due_at = None

    def start_second(self, now):
        for _, begins, every, harm, lasts in self.poisons:
            since = now - begins
            is_on_the_beat = since == 0 or (every and since > 0 and since % every == 0)
            if is_on_the_beat and since < (lasts or since + 1) and self.due_at is None:
                self.hit(now, harm)

    def end_second(self, now):
        if self.hp > 0 or self.due_at is not None:
            return
        still_open = [hurt for hurt in self.hurts if hurt.shuts > now]
        is_fatal = {
            "permanent": self.hp + sum(hurt.left for hurt in still_open) <= 0,
            "ten-minutes": now >= self.felled_at + 600,
            "last-window": not still_open,
        }
        if is_fatal[self.death_rule]:
            self.due_at = now


def simulated(death_rule, happenings, now):
    """HP, whether death is due, and the seconds until it will be."""
    world = Simulation(death_rule)
    by_second = {}
    for at, what, values in happenings:
        by_second.setdefault(at, []).append((what, values))
    for second in range(now + LOOK_AHEAD):
        world.start_second(second)
        for what, values in by_second.get(second, ()):
            getattr(world, what)(second, *values)
        world.end_second(second)
        if second == now:
            hp = world.hp
            if world.due_at is not None:
                return hp, True, None
        if second > now and world.due_at is not None:
            return hp, False, second - now
    return hp, False, None


def any_call(chance, death_rule):
    """The line, and the same for the simulation."""
    name = chance.choice(["Adder", "Bane"])
    what = chance.choice(
        ["afflict", "afflict", "afflict", "dispel", "dispel", "hit", "heal", "heal", "spare", "respawn"]
    )
    if what == "afflict":
        after = chance.choice([0, 10, 60])
        every = chance.choice([0, 5, 20, 60, 70])
        harm = chance.choice([1, 1, 2, 6])
        lasts = chance.choice([20, 120, 200] if death_rule == "last-window" else [0, 0, 20, 120])
        terms = {"after": after, "every": every, "lasts": lasts}
        words = " ".join(f"{term} {seconds}s" for term, seconds in terms.items() if seconds)
        return f"afflict Guy {name} {words} harm={harm}", what, (name, after, every, harm, lasts)
    lines = {
        "dispel": (f"dispel Guy {name}", (name,)),
        "hit": ("hit Guy 1la", (1,)),
        "heal": ("heal Guy 3", (3,)),
        "spare": ("spare Guy", ()),
        "respawn": ("respawn Guy", ()),
    }
    line, values = lines[what]
    return line, what, values


@pytest.mark.parametrize("death_rule", ["permanent", "ten-minutes", "last-window"])
@pytest.mark.parametrize("seed", range(6))
def test_afflictions_agree_with_a_simulation(play, seed, death_rule):
    chance = Random(f"{seed} {death_rule}")
    play.do(f"rule death {death_rule}", f"rule window {WINDOW}s", f"add Guy npc=yes hp={MAX_HP}")
    happenings = []
    now = 0
    for _ in range(25):
        pause = chance.choice([5, 10, 20, 60])
        play.do(f"wait {pause}s")
        now += pause
        line, what, values = any_call(chance, death_rule)
        ago = 0 if what == "spare" else min(now, chance.choice([0, 0, 5, 30, 100]))
        try:
            play.do(f"{line} -{ago}s" if ago else line)
        except Refusal:
            assert what == "dispel"
            continue
        if chance.random() < 0.1:
            play.do("undo")
        else:
            happenings.append((now - ago, what, values))
        if chance.random() < 0.05:
            play.reopen()
        guy = play.show("Guy")
        assert (guy["hp"], guy["status"] == "death-due", guy["death_in"]) == simulated(death_rule, happenings, now)
