"""The reference tables of Lace & Steel, drawn from the constants that the rules run on."""

from collections.abc import Callable, Iterable

from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace import sheet, wounds
from gm_companion.rules.lace.sheet import RACE_STATS, RACES, STATS, WOUND_LEVELS, Race, Sheet
from gm_companion.rules.lace.weapons import SKILL_LEVELS, WEAPONS
from gm_companion.rules.lace.wounds import GRADE_NAMES
from gm_companion.rules.money import COINS, Coin, in_silver
from gm_companion.rules.time_grades import TIME_GRADES, spoken
from gm_companion.world.entry import Table

NOTHING = "–"
_POOLS = ("Hit Points", "Fatigue", "Drive", "Wound Level")
_STAT_NAMES = tuple("Magical Aptitude" if stat == "magic" else stat.title() for stat in STATS)


def table(title: str, columns: Iterable[object], rows: Iterable[Iterable[object]], ours: bool = False) -> Table:
    return Table(title, tuple(map(str, columns)), tuple(tuple(map(str, row)) for row in rows), ours)


def stock_character(race: Race) -> Table:
    """In three pairs of columns, to be short without being wide."""
    numbers = list(zip((*_STAT_NAMES, *_POOLS), (*RACE_STATS[race], *_pools(race)), strict=True))
    height = len(_POOLS)
    rows = ([cell for pair in numbers[top::height] for cell in pair] for top in range(height))
    return table("A stock character", ("Stat", "", "Stat", "", "Derived", ""), rows)


def _pools(race: Race) -> tuple[int, ...]:
    stock = Sheet(race=race)
    return stock.max_hp, stock.max_fatigue, stock.max_drive, stock.serious_from


def _race(race: Race) -> str:
    return f"[[{race}|{race.title()}]]"


def _race_stats() -> Table:
    rows = zip(_STAT_NAMES, *(RACE_STATS[race] for race in RACES), strict=True)
    return table("Starting stats", ("Stat", *map(_race, RACES)), rows)


def _time_grades() -> Table:
    quicker = (NOTHING, *(grade.name for grade in TIME_GRADES[:-1]))
    rows = ((grade.name, grade.short, pushed) for grade, pushed in zip(TIME_GRADES, quicker, strict=True))
    return table("", ("Time Grade", "Typed as", "One grade quicker"), rows)


def _coins(rules: HouseRules) -> Table:
    rate = rules.gold_rate
    rows = []
    for coin in COINS:
        rows.append((coin.name, coin.metal.title(), _in_smaller_coin(coin, rate), f"{coin.worth(rate):,}"))
    return table("", ("Coin", "Metal", "Worth", "In Farthings"), rows)


def _in_smaller_coin(coin: Coin, gold_rate: int) -> str:
    """In the next coin down of its own metal, or of any metal if it is the smallest of its own."""
    smaller = COINS[: COINS.index(coin)]
    if not smaller:
        return NOTHING
    below = next((each for each in reversed(smaller) if each.metal == coin.metal), smaller[-1])
    if below.is_gold != coin.is_gold:
        return f"About {in_silver(gold_rate)}"
    return below.counted(coin.farthings // below.farthings)


def _severities(rules: HouseRules) -> Table:
    shock = spoken(wounds.SHOCK_SECONDS)
    bleed = spoken(rules.bleed)
    ignored = spoken(wounds.IGNORE_SECONDS)
    rows = (
        ("Light", "Below Wound Level", "Only the HP.", "Only the HP.", NOTHING),
        (
            "Serious",
            "Wound Level or more",
            f"Knocked out for {shock}, or until it regains an HP.",
            f"Useless for {shock}, or until it regains an HP.",
            "Resists the effect.",
        ),
        (
            "Grave",
            "Twice Wound Level or more",
            f"Knocked out for {shock} whatever is done, then half speed all day.",
            "Useless all day.",
            f"Ignores the limb or the half speed for {ignored}.",
        ),
        ("Critical", "Maximum HP or more", "Instant death.", f"Lost. HP falls to 0; bleeds out in {bleed}.", NOTHING),
    )
    return table("", ("Severity", "Grade", "Body", "Limb", "1 Drive"), rows)


def _severity_by_race() -> Table:
    stock = [Sheet(race=race) for race in RACES]
    grades = range(1, max(each.max_hp for each in stock) + 1)
    rows = []
    for each in stock:
        severities = [wounds.severity(grade, each).title() for grade in grades]
        rows.append([_race(each.race), *severities])
    return table("Against a stock character", ("Race", *GRADE_NAMES[: len(grades)]), rows)


def _first_aid(rules: HouseRules) -> Table:
    window = spoken(rules.window)
    bleed = spoken(rules.bleed)
    rows = (
        (sheet.HEAL_LIGHT_WOUNDS, "A Single", window, "1 HP"),
        (sheet.BIND_WOUNDS, "Any wound but a Critical", window, "1 HP"),
        (sheet.CAUTERISE, "A Critical to a limb", bleed, "1 HP, and the bleeding stops"),
    )
    return table("", ("Ability", "Treats", "Within", "Gives"), rows)


def _ties() -> Table:
    rows = (
        (3, "An obsession that rules a life", "1 Hit Point"),
        (2, "Active love or hate", "1 Fatigue"),
        (1, "A liking or a dislike", "1 Drive"),
    )
    return table("", ("Level", "Means", "Burning it one level gives"), rows)


def _weapon_grades() -> Table:
    calls = (NOTHING, *GRADE_NAMES)
    rows = ((level, *(calls[weapon.grades[level]] for weapon in WEAPONS)) for level in SKILL_LEVELS)
    return table("By skill level", ("Level", *(weapon.name for weapon in WEAPONS)), rows)


def _untrained() -> Table:
    prices = []
    for weapon in WEAPONS:
        price = " or ".join(f"1 {pool.title()}" for pool in weapon.untrained)
        prices.append(price or "No damage")
    return table("The price of an untrained Single", (weapon.name for weapon in WEAPONS), [prices])


def _grade_names() -> Table:
    return table("Hit Points lost", GRADE_NAMES, [range(1, len(GRADE_NAMES) + 1)])


def _wound_levels() -> Table:
    return table("", ("Endurance", *WOUND_LEVELS), [("Wound Level", *WOUND_LEVELS.values())])


def _stock_pools() -> Table:
    rows = [(_race(race), *_pools(race)) for race in RACES]
    return table("Stock characters", ("Race", *_POOLS), rows)


TABLES: dict[str, Callable[[], Table]] = {
    "time-grades": _time_grades,
    "severity-by-race": _severity_by_race,
    "ties": _ties,
    "weapon-grades": _weapon_grades,
    "untrained": _untrained,
    "grade-names": _grade_names,
    "wound-levels": _wound_levels,
    "stock-pools": _stock_pools,
    "race-stats": _race_stats,
}
# Those that a house rule changes.
BY_RULES: dict[str, Callable[[HouseRules], Table]] = {
    "coins": _coins,
    "severities": _severities,
    "first-aid": _first_aid,
}
