"""Fudging Blades' rules on one page, in our own words."""

from gm_companion.games.markup import Markup, beside, bold, heading, joined, paragraph, section, signed, table, text
from gm_companion.rules.blades import tables
from gm_companion.rules.house import HouseRules


def damage_span(level: tables.WoundLevel) -> str:
    if level is tables.WOUND_TRACK[-1]:
        return f"{level.least_damage}+"
    return f"{level.least_damage}–{level.least_damage + 1}"


def effect(level: tables.WoundLevel) -> str:
    if level.penalty is None:
        return "out"
    return signed(level.penalty) if level.penalty else "no penalty"


def blades_crib(rules: HouseRules) -> Markup:
    return text(
        section("The ladder", _figures(tables.LADDER)),
        _round(rules),
        _teams(),
        _spending(),
        _escapes(),
        _unarmed(),
        beside(_wounds(rules), _armour(rules)),
        _missiles(),
        _checks(),
    )


def _figures(by_name: dict[str, int]) -> Markup:
    return joined(text(name, " ", bold(signed(figure))) for name, figure in by_name.items())


def _round(rules: HouseRules) -> Markup:
    stances = "All-out is +1, but a loss or tie is 2 worse. Defensive is −1, and a loss is 2 smaller."
    if rules.reach == "on":
        stances += " The shorter weapon has −1 a step of length, except at close quarters."
    return section(
        "A round",
        "Each side rolls 4dF and adds skill, stored bonus, wounds, armour and stance. The winner's margin replaces"
        f" the stored bonus, and a tie {rules.tie} it.",
        stances,
    )


def _teams() -> Markup:
    return section(
        "Teams",
        "The larger side has +1 for each extra fighter. If all have trained together, they fight as their best."
        " An untrained team has its lowest skill and its worst wound, until that fighter drops out.",
    )


def _unarmed() -> Markup:
    return section(
        "Unarmed, and Acrobatics",
        "The disarmed fight with Brawling, which is Poor unless given. Acrobatics can stand in for the weapon skill,"
        " and deals no damage; the unarmed may evade with it, whatever the other's reach. Win a round with it to"
        " grab a dropped weapon, or an improvised one that a Good Luck roll has found.",
    )


def _checks() -> Markup:
    return section(
        "Checks",
        "Level, 4dF and wounds must reach the difficulty. A skill that isn't listed is Poor, and an attribute Fair.",
    )


def _spending() -> Markup:
    special = (
        f"Add the damage to an opposed Dexterity or Strength roll: disarm {signed(tables.DISARM)},"
        f" fine called shot {signed(tables.CALLED_SHOT)}. A tie fails."
    )
    return section(
        f"Spending a bonus of {tables.STRIKE_COST + 1} or more",
        text(
            bold("Strike. "), f"The damage is the bonus less {tables.STRIKE_COST}, less what the target's gear stops."
        ),
        text(bold("Subdue. "), "If a strike would put them out, they take half of it, at most 4, and yield."),
        text(bold("Special effect. "), special),
    )


def _escapes() -> Markup:
    return section(
        "Escapes and ground",
        "The loser may wipe the bonus or the strike by losing a weapon or shield, or by falling prone"
        f" ({signed(tables.PRONE)} until they rise). A Fudge point wipes a bonus, or makes one wound a level lighter.",
        "Pressing costs 1 of the bonus a metre. Retreating takes 1 off it for each full 2 metres.",
    )


def _wounds(rules: HouseRules) -> Markup:
    rows = [
        (bold(level.name), damage_span(level), boxes, effect(level))
        for level, boxes in zip(tables.WOUND_TRACK, rules.boxes, strict=True)
    ]
    counting = "Only the worst counts." if rules.wound_penalty == "worst" else "The penalties add up."
    return text(
        heading("Wounds", 0),
        table({"Wound": 36, "Damage": 20, "Boxes": 16, "Effect": 28}, rows, centred=1),
        paragraph(counting, " A full level passes a wound up."),
    )


def _armour(rules: HouseRules) -> Markup:
    rows = [(armour.name, armour.stops, signed(armour.skill)) for armour in tables.ARMOURS]
    return text(
        heading("Armour", 0),
        table({"Armour": 56, "Stops": 22, "Skill": 22}, rows, centred=1),
        paragraph(
            f"Helmet, gloves and boots stop {tables.EXTRAS_STOP} in all."
            f" A skilled off-hand stops {tables.OFF_HAND_STOPS},"
            f" or {tables.EXPERT_OFF_HAND_STOPS} from {rules.offhand_expert.title()}; 1 less if improvised."
        ),
    )


def _missiles() -> Markup:
    return section(
        "Missiles and surprise",
        "The whole margin is damage, less armour, and nothing is stored."
        " A still target is Good; a moving one rolls Dexterity.",
        _figures({**tables.RANGES, "Aimed shot": tables.AIMED_SHOT}),
    )
