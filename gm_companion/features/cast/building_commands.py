"""Building characters, and XP"""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.experience import LedgerLine, ledger_lines, refundable, xp_of
from gm_companion.campaign.records import Character, Person, Record
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.experience import MOST_XP, Bought
from gm_companion.features.cast import xp_ledger
from gm_companion.features.cast.building_arguments import BuildChoices, BuiltName, Choices, Deed, Stat, TradePoints
from gm_companion.features.cast.purchase_arguments import ToBuy, ToRefund
from gm_companion.features.cast.sheet_changes import corrected, side_effects, with_sheet
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe, Reading
from gm_companion.language.kinds.arguments import Flag, Name, Number
from gm_companion.language.kinds.names import OneOf, Several, Who
from gm_companion.language.kinds.sheet_keys import NO_KEYS, Keys, KeyValues, filled_in
from gm_companion.language.newcomers import enrolled
from gm_companion.language.words import as_word
from gm_companion.rules.lace import advancement, facts
from gm_companion.rules.lace.advancement import Purchase
from gm_companion.rules.lace.building import FINISHING_XP, Built, Plan, built
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, STATS, Sheet, Skill, StatName, Trade, parse_stat
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed

_DERIVED_KEYS = {*STATS, "hp", "fatigue", "wound-level", "max-hp", "max-fatigue", "max-drive"}
SKILL = OneOf("SKILL", lambda reading: reading.found[0].sheet.skills, "{} has no skill")


@command(
    "build",
    BuiltName(),
    BuildChoices(),
    Keys(lambda _: [Sheet]),
    example="build Flavia race=satyr class=Noble trade=dexterity,reason,2 skill=Knives,3 buy=strength tie=Zenda,2",
)
def build(call: Call, name: str, choices: Choices, keys: KeyValues = NO_KEYS) -> str:
    """Make a whole character by the game's steps. Repeat any CHOICE as often as you need: trade=UP,DOWN[,2],
    skill=NAME,LEVEL for free levels, buy=THING or buy=skill,NAME, tie=OBJECT,LEVEL and antipathy=OBJECT,LEVEL. It also
    takes the keys of `add`, except stats, hp, fatigue and drive. There are 10 XP to spend, unless you give xp=N."""
    if "name" in keys:
        raise Refusal("The name comes first, with no key.")
    if outright := sorted(_DERIVED_KEYS & keys.keys()):
        raise Refusal(f"In a build, {listed(outright)} can only follow from race, trade= and buy=. An NPC takes add.")
    on_sheet = dict(keys)
    to_spend = on_sheet.pop("xp", None)
    if to_spend is None:
        to_spend = FINISHING_XP
    like = filled_in(Person("", "", 0, Sheet(npc=False)), on_sheet)
    result = built(Plan(like.sheet, *choices, to_spend), catalogue_of(call.campaign))
    if impossible := [fault.rule for fault in result.faults if not fault.overrulable]:
        raise Refusal(" ".join(impossible))
    (who,) = enrolled(call, [name], keys.get("number"), like)
    who = with_sheet(call, who, result.sheet, [fault.rule for fault in result.faults])
    call.put(who)
    xp_ledger.open_for_build(call, who, to_spend, result)
    return f"Built {who.name} (no. {who.number}): {_build_words(result)}."


def _build_words(result: Built) -> str:
    sheet = result.sheet
    numbers = f"{sheet.max_hp} HP, Wound Level {sheet.serious_from}, Drive {sheet.max_drive}"
    left = f"{max(0, result.xp_left)} XP"
    if points := sum(each.points for each in sheet.skills):
        left += f" and {counted(points, 'free Ability point')}"
    return f"{sheet.race.title()}, {numbers}; {left} left"


@command("trade", Who(), Stat("UP"), Stat("DOWN"), Maybe(TradePoints()), example="trade Guy endurance magic 2")
def trade(call: Call, who: Character, up: StatName, down: StatName, points: int | None = None) -> str:
    """Raise one stat and lower another. Four pairs may move, no stat twice, and one pair by 2."""
    step = advancement.traded(who.sheet, Trade(up, down, points or 1))
    call.put(corrected(call, who, step.sheet, step.broken))
    return f"{who.name}: {step.words}.{side_effects(who.sheet, step.sheet)}"


@command("untrade", Who(), Stat())
def untrade(call: Call, who: Character, stat: StatName) -> str:
    """Take back the trade-off that moved a stat."""
    trades = [each for each in who.sheet.trades if each.moves(stat)]
    if not trades:
        raise Refusal(f"{who.name} has no trade-off in {stat}.")
    sheet = advancement.untraded(who.sheet, trades[-1])
    call.put(corrected(call, who, sheet))
    return f"{who.name} no longer has {trades[-1]}.{side_effects(who.sheet, sheet)}"


def _skill_names(reading: Reading) -> Iterable[str]:
    return [as_word(entry.name) for entry in catalogue_of(reading.call.campaign).skills]


@command(
    "skill", Several(), Name("NAME", _skill_names), Number("LEVEL", 0, HIGHEST_LEVEL), example="skill Guy Polearms 3"
)
def skill(call: Call, people: list[Character], name: str, level: int) -> str:
    """Set a skill's level at no cost. Each free level brings a point to spend on Abilities that need the skill."""
    catalogue = catalogue_of(call.campaign)
    changed = []
    messages = []
    for who in people:
        step = advancement.given_levels(who.sheet, catalogue, name, level)
        changed.append(corrected(call, who, step.sheet, step.broken))
        words = step.words
        given = step.sheet.skill(name)
        if given and given.points:
            words += f", with {counted(given.points, 'free point')} for its Abilities"
        messages.append(f"{who.name}: {words}.{side_effects(who.sheet, step.sheet)}")
    call.put(*changed)
    return sentences(messages)


@command("unskill", Who(), SKILL)
def unskill(call: Call, who: Character, gone: Skill) -> str:
    """Take a skill off the sheet. No XP comes back: `refund` does that."""
    kept = tuple(each for each in who.sheet.skills if each != gone)
    call.put(corrected(call, who, replace(who.sheet, skills=kept)))
    return f"{who.name} no longer has {gone.name}."


@command("xp", Several(), Number("N", -MOST_XP, MOST_XP), Maybe(Deed("REASON")), example="xp Guy,Odile 3 Held the ford")
def xp(call: Call, people: list[Character], points: int, reason: str | None = None) -> str:
    """Award XP to each, or with a minus take it back."""
    if not points:
        raise Refusal("An award of 0 XP would change nothing.")
    reason = " ".join((reason or "").split())
    xp_ledger.award(call, people, points, reason)
    call.reported += [who.id for who in people]
    totals = listed([f"{who.name} has {xp_of(call.campaign, who)}" for who in people], most=6)
    if reason:
        return f"{points:+} XP ({reason}): {totals}."
    return f"{points:+} XP: {totals}."


@command("buy", Who(), ToBuy(), Flag("trained"), example="buy Guy skill Riding trained")
def buy(call: Call, who: Character, purchase: Purchase, trained: int = 0) -> str:
    """Spend XP: 10 for a point of a stat, 5 for a level of a skill, 1 for a catalogue Ability or a level of it, paid
    from its skills' free points first. `buy WHO skill NAME` is a new skill at level 0, for 15, or 10 if `trained`."""
    has = xp_of(call.campaign, who)
    step = advancement.bought(who.sheet, catalogue_of(call.campaign), purchase, bool(trained))
    step = advancement.paid_from(step, has)
    bought = Bought(*purchase, step.point, advancement.is_new(who.sheet, purchase))
    records: list[Record] = [
        with_sheet(call, who, step.sheet, step.broken),
        xp_ledger.line(call, who, -step.cost, step.words, bought),
    ]
    if purchase.kind == "stat":
        records.append(facts.Improve(id=call.new_id(), at=call.now, who=who.id, stat=parse_stat(purchase.name)))
    call.put(*records)
    message = f"{who.name} buys {step.words} for {_price(bought, step.cost)}, and has {has - step.cost} XP."
    return message + side_effects(who.sheet, step.sheet, apart_from=purchase.name)


@command("refund", Who(), Maybe(ToRefund()))
def refund(call: Call, who: Character, purchase: Purchase | None = None) -> str:
    """Take back their latest purchase, or their latest of one thing, however long ago it was made."""
    lines = [(award, bought) for award, bought in refundable(call.campaign, who) if purchase in (None, bought.purchase)]
    if not lines:
        raise Refusal(f"{who.name}'s ledger has no purchase to refund.")
    award, bought = lines[-1]
    sheet = advancement.returned(who.sheet, catalogue_of(call.campaign), bought.purchase, bought.point, bought.new)
    call.put(corrected(call, who, sheet))
    call.put(replace(award, refunded=True), xp_ledger.line(call, who, -award.points, f"Refund of {award.reason}"))
    has = xp_of(call.campaign, who)
    message = f"{who.name} gives up {award.reason} for {_price(bought, -award.points)}, and has {has} XP."
    return message + side_effects(who.sheet, sheet)


def _price(bought: Bought, cost: int) -> str:
    return f"a free point of {bought.point}" if bought.point else f"{cost} XP"


@command("show xp", Who(), about=Subject.CAST)
def show_xp(call: Call, who: Character) -> str:
    """Their ledger of awards and purchases, oldest first."""
    call.reported.append(who.id)
    lines = ledger_lines(call.present, who)
    has = xp_of(call.campaign, who)
    text = [f"{who.name} has {has} XP to spend.", *map(_ledger_words, lines)]
    data = {"xp": has, "query": "experience", "ledger": [line._asdict() for line in lines]}
    return call.answer("\n".join(text), data)


def _ledger_words(line: LedgerLine) -> str:
    reason = line.reason
    if line.note:
        reason += f", {line.note}"
    return f"{line.day or 'At first'}: {line.points:+} {reason} → {line.balance}"
