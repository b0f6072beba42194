"""The less usual things that one Fudging Blades fighter can do. Those that the rules forbid now are greyed out."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gm_companion.features.duels.overview import foes as foes_of
from gm_companion.language.words import quote
from gm_companion.rules.blades.attacks import even_shares, force
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.missiles import RANGES
from gm_companion.rules.blades.sheet import LEVELS, WOUND_LEVELS, Sheet
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.tabs.duels.duel_prompt import DuelPrompt
from gm_companion.ui.widgets.basics import as_tip, literal
from gm_companion.ui.widgets.inputs import as_is

_DICE = [("app rolls", ""), *as_is(f"{total:+}" for total in range(4, -5, -1))]
_METRES = as_is(map(str, range(1, 9)))


def _fighters(controller: Controller, first: Sequence[str] = ()) -> list[tuple[str, str]]:
    people = sorted(controller.present.campaign.playing(Sheet), key=lambda person: person.id not in first)
    return [(f"{person.number} {person.name}", str(person.number)) for person in people]


def _dice(text: str) -> str:
    return quote(text) if text else ""


def ask_shot(
    parent: QWidget, controller: Controller, shooter: Sequence[str] = (), targets: Sequence[str] = ()
) -> Prompt:
    fields = {
        "Shooter": _fighters(controller, shooter),
        "Target": _fighters(controller, targets) if targets else _fighters(controller)[::-1],
        "Range": as_is(sorted(RANGES, key=lambda name: name != "medium")),
        "The shot": [("plain", ""), ("aimed at one part", "aimed")],
        "The target is": [("still", ""), ("moving", "moving")],
        "Extra damage": [("none", ""), *as_is("1234")],
        "Shooter's dice": _DICE,
        "Moving target's dice": _DICE,
    }

    def line(who: str, at: str, distance: str, aimed: str, moving: str, extra: str, own: str, theirs: str) -> str:
        words = (who, "at", at, distance, aimed, moving, extra and f"damage={extra}", _dice(own), own and _dice(theirs))
        return " ".join(["shoot", *filter(None, words)])

    return Prompt(parent, controller, "A shot", fields, line)


def ask_ambush(
    parent: QWidget, controller: Controller, attacker: Sequence[str] = (), targets: Sequence[str] = ()
) -> Prompt:
    fields = {
        "Attacker": _fighters(controller, attacker),
        "Target": _fighters(controller, targets) if targets else _fighters(controller)[::-1],
        "Difficulty": as_is(sorted(LEVELS, key=lambda name: name != "fair")),
        "Dice": _DICE,
    }
    return Prompt(
        parent,
        controller,
        "An ambush",
        fields,
        lambda who, at, hard, dice: f"ambush {who} at {at} {hard} {_dice(dice)}",
    )


def fill_menu(menu: QMenu, controller: Controller, fight: Fight, who: str) -> None:
    people, parent = controller.present.campaign.people, menu.parentWidget() or menu
    number, foes = people[who].number, [member.who for member in fight.still_in(1 - fight.side_of(who))]
    sheet = fight.sheets[who]

    def command(into: QMenu, text: str, line: str) -> None:
        action, reply = into.addAction(text, lambda: controller.run(line)), controller.preview(line)
        action.setEnabled(reply.state == "preview")
        action.setToolTip(as_tip(reply.message))

    def form(text: str, fields: Mapping[str, Sequence[tuple[str, str]]], line: Callable[..., str]) -> None:
        action = menu.addAction(f"{text}…", lambda: DuelPrompt(parent, controller, text, fields, line))
        firsts = [choices[0][1] if choices else "" for choices in fields.values()]
        action.setEnabled(controller.preview(line(*firsts)).state == "preview")

    menu.clear()
    menu.setToolTipsVisible(True)
    menu.addAction(literal(fight.names[who])).setEnabled(False)
    for how, text in (
        ("evade", "Evade with Acrobatics"),
        ("attack", "Attack with Acrobatics"),
        ("off", "Fight with Brawling" if sheet.disarmed else "Weapon skill"),
    ):
        if how != fight.duel.member(who).acrobatics:
            command(menu, text, f"acrobatics {number} {how}")
    form("Look for an improvised weapon", {"Luck dice": _DICE}, lambda dice: f"luck {number} {_dice(dice)}")
    if sheet.disarmed:
        weapons = as_is(dict.fromkeys([sheet.own_weapon, "rapier", "cutlass", "dagger"]))
        form("Is handed a weapon", {"Weapon": weapons}, lambda weapon: f"set {number} weapon={quote(weapon)}")
    menu.addSeparator()
    if fight.holder == fight.side_of(who):
        form("Press further", {"Metres": _METRES}, lambda metres: f"press {metres}")
        if len(foes) > 1 and controller.preview(f"strike {people[foes[0]].number}").state == "preview":
            even = even_shares(force(fight), foes[:8])
            shares = {f"{fight.names[f]} takes": as_is(dict.fromkeys([str(n), *"0123456789"])) for f, n in even.items()}
            split = partial(_split, [people[foe].number for foe in foes[:8]])
            menu.addAction("Split the damage unevenly…", lambda: DuelPrompt(parent, controller, "Split", shares, split))
    elif fight.holder is not None:
        form("Retreat further", {"Metres": _METRES[3::2]}, lambda metres: f"retreat {metres}")
    shrugs = menu.addMenu("Shrug off an earlier wound")
    for level in dict.fromkeys(fight.sheets[who].wounds):
        command(shrugs, WOUND_LEVELS[level].name, f"shrug {number} {level}")
    shrugs.setEnabled(not shrugs.isEmpty())
    menu.addAction("Shoot…", lambda: ask_shot(parent, controller, [who], foes))
    menu.addAction("Ambush…", lambda: ask_ambush(parent, controller, [who], foes))
    menu.addSeparator()
    command(menu, "Tire: Endurance drops a level", f"tire {number}")
    wounds = menu.addMenu("Tick a wound box")
    for level, row in WOUND_LEVELS.items():
        command(wounds, row.name, f"wound {number} {level}")
    command(menu, "Heal everything", f"mend {number}")
    menu.addSeparator()
    free = [
        p.id
        for p in controller.present.campaign.playing(Sheet)
        if not (foes_of(controller.present, p.id) or p.sheet.out)
    ]
    allies = {"Who": _fighters(controller, free)[: len(free)]}
    menu.addAction(
        "Someone joins this side…",
        lambda: DuelPrompt(parent, controller, "Join in", allies, lambda w: f"enter {w} with {number}"),
    ).setEnabled(bool(free) and not fight.over)
    command(menu, "Withdraw", f"withdraw {number}")


def _split(numbers: list[int], *shares: str) -> str:
    given = {number: share for number, share in zip(numbers, shares, strict=True) if share not in ("", "0")}
    return f"strike {','.join(map(str, given))} shares={','.join(given.values())}"
