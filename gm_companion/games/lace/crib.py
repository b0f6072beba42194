"""Lace & Steel's rules on one page, in our own words."""

from gm_companion.games.markup import Markup, beside, bold, heading, joined, paragraph, quiet, section, table, text
from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace.abilities import REST, RESTED_FATIGUE
from gm_companion.rules.lace.rapier import DESPERATE_SECONDS
from gm_companion.rules.lace.sheet import RACES, Sheet
from gm_companion.rules.lace.weapons import SKILL_LEVELS, WEAPONS
from gm_companion.rules.lace.wounds import GRADE_NAMES, IGNORE_SECONDS, SHOCK_SECONDS, Blow
from gm_companion.rules.money import COINS, in_silver
from gm_companion.rules.text import counted
from gm_companion.rules.time_grades import TIME_GRADES, spoken

_DEATH_IS_DUE = {
    "permanent": "when a window shuts, and healing every wound still open couldn't lift HP above 0",
    "ten-minutes": "ten minutes after HP reaches 0",
    "last-window": "when the last window shuts, if HP is still 0 or less",
}


def severities(hp: int, wound_level: int) -> list[tuple[str, str]]:
    """Which calls give each kind of wound. Some have no Light wounds, and some no Grave."""
    serious = min(wound_level, hp)
    grave = min(2 * wound_level, hp)
    grades = {"Light": range(1, serious), "Serious": range(serious, grave), "Grave": range(grave, hp)}
    found = [(name, _calls(span)) for name, span in grades.items() if span]
    return [*found, ("Critical", f"{Blow(hp)} or more")]


def _calls(grades: range) -> str:
    if len(grades) == 1:
        return str(Blow(grades[0]))
    joint = "or" if len(grades) == 2 else "to"
    return f"{Blow(grades[0])} {joint} {Blow(grades[-1])}"


def lace_crib(rules: HouseRules) -> Markup:
    left = text(_first_aid(rules), _fatigue())
    right = text(_abilities(rules), _rapiers(rules))
    return text(_wounds(rules), beside(left, right), _stock_characters(), _damage(), _coins(rules))


def _wounds(rules: HouseRules) -> Markup:
    shock = spoken(SHOCK_SECONDS)
    critical = f"HP to 0. Body: death is due. Limb: lost; cauterise within {spoken(rules.bleed)}."
    grave = (
        f"Limb: useless until dawn. Body: knocked out {shock}, then half speed until dawn."
        f" 1 Drive ignores the limb or the slowness for {spoken(IGNORE_SECONDS)}."
    )
    serious = f"Disabled (body: knocked out) for {shock}, or until healed, or for 1 Drive."
    rows = [
        (bold("Critical"), "maximum HP", critical),
        (bold("Grave"), "twice Wound Level", grave),
        (bold("Serious"), "Wound Level", serious),
        (bold("Light"), "anything less", "Only the HP."),
    ]
    columns = {"Wound": 10, "A call of at least": 20, "Besides the HP lost": 70}
    return text(heading("Wounds: take the worst that fits", 8), table(columns, rows, pad=1))


def _first_aid(rules: HouseRules) -> Markup:
    window = text("Each wound has its own window of ", bold(spoken(rules.window)), ".")
    treatment = text(" Treatment must ", bold(rules.treatment), " inside it.")
    dying = text(bold("Dying"), " is 0 HP or less, or bleeding. ")
    death = f" when a bleed of {spoken(rules.bleed)} runs out, or {_DEATH_IS_DUE[rules.death]}."
    return section(
        "First aid and death",
        text(window, treatment),
        "A wound is bound once, for 1 HP. Heal Light Wounds takes Singles only. A Critical can't be bound:"
        " cauterising stops the bleed and gives 1 HP.",
        text(dying, bold("Death is due"), death),
        above=0,
    )


def _fatigue() -> Markup:
    return section(
        "Fatigue, Drive and Ties",
        f"Fatigue can't exceed present HP. Sitting for {spoken(REST // 1000)} gives 1, up to {RESTED_FATIGUE}.",
        "Burning a Tie: 3 to 2 gives 1 HP, 2 to 1 gives 1 Fatigue, 1 to 0 gives 1 Drive. The dying may burn.",
    )


def _abilities(rules: HouseRules) -> Markup:
    return section(
        "Abilities",
        "Work takes its Time Grade. Each Drive spent at the start makes it a grade quicker, up to"
        f" {counted(rules.pushes, 'grade')}.",
        "A Reaction is instant, and its grade is the wait before any other. 1 Fatigue skips the wait.",
        quiet(joined((grade.name for grade in TIME_GRADES[:17]), " ‹ ")),
        above=0,
    )


def _rapiers(rules: HouseRules) -> Markup:
    words = (
        "A touch is a Single, plus 1 for each Technique spent. Against a rapier, 1 Technique parries."
        f" Desperate Measures: {spoken(DESPERATE_SECONDS)} undisturbed gives 1 back, once a combat."
    )
    if rules.dodge_technique == "on":
        words += " 1 Technique may pay for a Dodge during a wait."
    return section("Rapiers", words)


def _stock_characters() -> Markup:
    kinds = {"Light": 12, "Serious": 20, "Grave": 16, "Critical": 18}
    rows = []
    for sheet in map(Sheet, RACES):
        calls = dict(severities(sheet.max_hp, sheet.serious_from))
        rows.append([sheet.race.title(), sheet.max_hp, sheet.serious_from, *(calls.get(kind, "–") for kind in kinds)])
    columns = {"Race": 14, "HP": 7, "Wound Level": 13, **kinds}
    return text(heading("Stock characters", 9), table(columns, rows, pad=1, centred=1))


def _damage() -> Markup:
    rows = []
    for weapon in WEAPONS:
        untrained = " or ".join(f"1 {pool.title()}" for pool in weapon.untrained)
        rows.append([weapon.name, *weapon.grades, untrained or "no damage"])
    levels = {str(level): 5 for level in SKILL_LEVELS}
    columns = {"Weapon": 18, **levels, "Untrained: a Single for": 27}
    key = joined(f"{grade} {name}" for grade, name in enumerate(GRADE_NAMES[:8], 1))
    return text(heading("Damage by skill level", 9), table(columns, rows, pad=1, centred=1), paragraph(quiet(key)))


def _coins(rules: HouseRules) -> Markup:
    coins = joined(text(coin.name, " ", bold(f"{coin.worth(rules.gold_rate):,}")) for coin in COINS[1:])
    return section("Coins, in farthings", text(coins, quiet(f"  (A Piece of Eight is {in_silver(rules.gold_rate)}.)")))
