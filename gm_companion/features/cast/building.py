"""Building and advancing characters: the work behind the commands, loaded when one of them is run."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.experience import ledgers, xp_of
from gm_companion.campaign.records import Character, Person, Record
from gm_companion.campaign.tables.experience import Bought
from gm_companion.features.cast import xp_ledger
from gm_companion.language.arguments import tidy, whole_number
from gm_companion.language.call import Call, sentences
from gm_companion.language.names import matching, near_name
from gm_companion.language.newcomers import enrolled
from gm_companion.language.pairs import Pair
from gm_companion.language.sheet_keys import KeyValues, filled_in
from gm_companion.language.words import as_word, quote
from gm_companion.rules.lace import advancement, facts
from gm_companion.rules.lace.advancement import Kind, Purchase, Step
from gm_companion.rules.lace.building import FINISHING_XP, Plan, built
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import HIGHEST_LEVEL, STATS, Sheet, Tie, Trade, parse_stat, stat_called
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, listed, plain
from gm_companion.rules.time_grades import GRADE_BY_SECONDS

_KINDS: dict[str, Kind] = {"stat": "stat", "skill": "skill", "ability": "ability", "spell": "ability"}
_DERIVED = {*STATS, "hp", "fatigue", "wound-level", "max-hp", "max-fatigue", "max-drive"}


def purchase_of(sheet: Sheet, catalogue: Catalogue, kind: str, text: str, line: str = "") -> Purchase:
    """`kind` may be empty. `line` is the command so far, for offers."""
    kind = _KINDS.get(kind, "")
    if kind == "stat" or (not kind and stat_called(text)):
        return Purchase("stat", parse_stat(text))
    if kind == "skill":  # Any name will do: the game has no list of skills.
        known = sheet.skill(text) or catalogue.skill(text)
        return Purchase("skill", known.name if known else tidy(text))
    own = [] if kind else [Purchase("skill", skill.name) for skill in sheet.skills]
    own += [Purchase("ability", ability.name) for ability in sheet.abilities]
    others = [Purchase("ability", entry.name) for entry in catalogue.abilities]
    if not kind:
        others += [*(Purchase("skill", e.name) for e in catalogue.skills), *(Purchase("stat", s) for s in STATS)]
    things = list({(each.kind, plain(each.name)): each for each in (*own, *others)}.values())
    found = matching(text, things)
    if len(found) == 1 or (found and plain(found[0].name) == plain(text)):
        return found[0]
    near = found or list(filter(None, [near_name(text, things)]))
    offers = [Offer(each.name, f"{line} {as_word(each.name)}", "spelling") for each in near[:4] if line]
    if found:
        raise Refusal(f"“{text}” could be {listed([each.name for each in found], 'or')}.", *offers)
    offers += [Offer(f"A new skill, {text}", f"{line} skill {quote(text)}", "reading")] if line and not kind else []
    what = "Ability" if kind else "stat, skill or Ability"
    raise Refusal(f"There is no {what} “{text}”.{f' Did you mean {near[0].name}?' if near else ''}", *offers)


def _allowed(call: Call, who: Character, sheet: Sheet, broken: tuple[str, ...]) -> Character:
    """With the new sheet, if no rule is broken or the GM overrules it. Then the sheet says so."""
    if broken:
        call.overrule(f"{who.name}: {' '.join(broken)}")
    call.reported.append(who.id)
    return replace(who, sheet=advancement.with_overruled(sheet, broken))


def take(call: Call, who: Character, step: Step, *more_broken: str) -> Character:
    call.put(who := _allowed(call, who, step.sheet, (*step.broken, *more_broken)))
    return who


def correct(call: Call, who: Character, sheet: Sheet, *broken: str) -> Character:
    """For a change that may take a prerequisite from under something else on the sheet."""
    undermined = advancement.unsupported(who.sheet, sheet, catalogue_of(call.campaign))
    return take(call, who, Step(sheet, "", (*broken, *undermined)))


def say_what_breaks(call: Call, who: Character, before: Sheet) -> None:
    """For the GM's own corrections, which are never refused."""
    broken = advancement.unsupported(before, who.sheet, catalogue_of(call.campaign))
    broken += [rule for rule in advancement.overtraded(who.sheet) if rule not in advancement.overtraded(before)]
    if broken:
        call.remarks.append(f"{who.name} now breaks the rules for a build: {' '.join(broken)}")


def knock_on(before: Sheet, after: Sheet, but: str = "") -> str:
    """What else moved, as the end of a message."""
    numbers = {"max_hp": "HP", "serious_from": "Wound Level"}
    moved = [f"{word} {getattr(after, k)}" for k, word in numbers.items() if getattr(before, k) != getattr(after, k)]
    for ability in after.abilities:
        if (old := before.ability(ability.name)) and old.seconds != ability.seconds and not ability.is_called(but):
            moved.append(f"{ability.name} takes {GRADE_BY_SECONDS[ability.seconds].name}")
    return f" Now {listed(moved)}." if moved else ""


def trade(call: Call, who: Character, pair: Trade) -> str:
    step = advancement.traded(who.sheet, pair)
    correct(call, who, step.sheet, *step.broken)
    return f"{who.name}: {step.words}.{knock_on(who.sheet, step.sheet)}"


def untrade(call: Call, who: Character, stat: str) -> str:
    if not (pair := next((each for each in reversed(who.sheet.trades) if each.moves(stat)), None)):
        raise Refusal(f"{who.name} has no trade-off in {stat}.")
    sheet = correct(call, who, advancement.untraded(who.sheet, pair)).sheet
    return f"{who.name} no longer has {pair}.{knock_on(who.sheet, sheet)}"


def give_levels(call: Call, people: list[Character], name: str, level: int) -> str:
    catalogue, changed, messages = catalogue_of(call.campaign), [], []
    for who in people:
        step = advancement.given_levels(who.sheet, catalogue, name, level)
        undermined = advancement.unsupported(who.sheet, step.sheet, catalogue)
        changed.append(_allowed(call, who, step.sheet, tuple(dict.fromkeys((*step.broken, *undermined)))))
        skill = step.sheet.skill(name)
        points = f", with {counted(skill.points, 'free point')} for its Abilities" if skill and skill.points else ""
        messages.append(f"{who.name}: {step.words}{points}.{knock_on(who.sheet, step.sheet)}")
    call.put(*changed)
    return sentences(messages)


def _price(step: Step) -> str:
    return f"a free point of {step.point}" if step.point else f"{step.cost} XP"


def buy(call: Call, who: Character, kind: str, text: str, trained: bool) -> str:
    catalogue, has = catalogue_of(call.campaign), xp_of(call.campaign, who)
    purchase = purchase_of(who.sheet, catalogue, kind, text, f"buy {who.number}")
    new = advancement.is_new(who.sheet, purchase)
    if kind == "skill" and not new:
        offer = Offer(f"Raise it ({advancement.LEVEL_COST} XP)", f"buy {who.number} {quote(purchase.name)}")
        raise Refusal(f"{who.name} has {purchase.name} already.", offer)
    step = advancement.bought(who.sheet, catalogue, purchase, trained)
    short = [f"{step.words} costs {step.cost} XP (has {has})."] if step.cost > has else []
    buyer = _allowed(call, who, step.sheet, (*step.broken, *short))
    paid = min(step.cost, max(0, has))  # Overruled, the rest is waived: nobody is left in debt.
    records: list[Record] = [buyer, xp_ledger.line(call, who, -paid, step.words, Bought(*purchase, step.point, new))]
    if purchase.kind == "stat":
        records.append(facts.Improve(id=call.new_id(), at=call.now, who=who.id, stat=parse_stat(purchase.name)))
    call.put(*records)
    price, more = _price(step._replace(cost=paid)), knock_on(who.sheet, step.sheet, purchase.name)
    return f"{who.name} buys {step.words} for {price}, and has {has - paid} XP.{more}"


def refund(call: Call, who: Character, kind: str, text: str) -> str:
    """The latest purchase of the thing, or of anything."""
    lines = [(a, a.bought) for a in ledgers(call.campaign).get(who.id, ()) if a.bought and not a.refunded]
    lines = [(award, what) for award, what in lines if what.kind == _KINDS.get(kind, what.kind)]
    if text:
        wanted = matching(stat_called(text) or text, [what for _, what in lines])
        if len(names := sorted({what.name for what in wanted})) > 1:
            raise Refusal(f"“{text}” could be {listed(names, 'or')}.")
        lines = [(award, what) for award, what in lines if what in wanted]
    if not lines:
        raise Refusal(f"{who.name}'s ledger has no purchase{f' of “{text}”' if text else ''} to refund.")
    award, what = lines[-1]
    catalogue, purchase = catalogue_of(call.campaign), Purchase(what.kind, what.name)
    sheet = correct(call, who, advancement.returned(who.sheet, catalogue, purchase, what.point, what.new)).sheet
    call.put(replace(award, refunded=True), xp_ledger.line(call, who, -award.points, f"Refund of {award.reason}"))
    back = f"a free point of {what.point}" if what.point else f"{-award.points} XP"
    has = xp_of(call.campaign, who)
    return f"{who.name} gives up {award.reason} for {back}, and has {has} XP.{knock_on(who.sheet, sheet)}"


def _parts(pair: Pair, form: str) -> list[str]:
    parts, most = pair.parts, form.count(",") + 1
    if not most - form.count("[") <= len(parts) <= most:
        raise Refusal(f"“{pair.key.raw}={pair.value.raw}” should be written {pair.key.keyword}={form}.")
    return parts


def _plan(start: Sheet, catalogue: Catalogue, pairs: Sequence[Pair], xp: int) -> Plan:
    plan = Plan(start, xp=xp)
    for pair in sorted(pairs, key=lambda each: each.key.keyword == "buy"):  # What is bought may be a free skill.
        if (key := pair.key.keyword) == "trade":
            up, down, *by = _parts(pair, "UP,DOWN[,2]")
            points = whole_number(by[0], "A trade-off", 1, 9) if by else 1
            plan = plan._replace(trades=(*plan.trades, Trade(parse_stat(up), parse_stat(down), points)))
        elif key == "skill":
            name, level = _parts(pair, "NAME,LEVEL")
            skill = tidy(name), whole_number(level, f"{name}'s level", 0, HIGHEST_LEVEL)
            plan = plan._replace(skills=(*plan.skills, skill))
        elif key == "buy":
            *kind, text = _parts(pair, "[KIND,]THING")
            if kind and plain(kind[0]) not in _KINDS:
                raise Refusal(f"buy takes one thing, after stat, skill or ability if need be: not “{kind[0]}”.")
            so_far = start if kind else built(plan, catalogue).sheet
            purchase = purchase_of(so_far, catalogue, plain("".join(kind)), text)
            plan = plan._replace(purchases=(*plan.purchases, purchase))
        else:
            name, level = _parts(pair, "OBJECT,LEVEL")
            tie = Tie(tidy(name), whole_number(level, f"{name}'s level", 1, 3), key == "antipathy")
            plan = plan._replace(ties=(*plan.ties, tie))
    return plan


def plan_words(plan: Plan) -> list[str]:
    """The words of `build` that say what the plan does."""
    start = plan.start
    keys = {"race": start.race, "class": start.social_class, "weapon": start.weapon}
    return [
        *(f"{key}={as_word(value)}" for key, value in keys.items() if value),
        *[f"technique={start.technique}"] * bool(start.technique),
        *[f"xp={plan.xp}"] * (plan.xp != FINISHING_XP),
        *(f"trade={each.up},{each.down},{each.points}" for each in plan.trades),
        *(f"skill={as_word(name)},{level}" for name, level in plan.skills),
        *(f"buy={each.kind},{as_word(each.name)}" for each in plan.purchases),
        *(f"{'antipathy' if tie.antipathy else 'tie'}={as_word(tie.name)},{tie.level}" for tie in plan.ties),
    ]


def build(call: Call, name: str, pairs: Sequence[Pair], keys: KeyValues) -> str:
    values = dict(keys)
    catalogue = catalogue_of(call.campaign)
    if "name" in values:
        raise Refusal("The name comes first, with no key.")
    if outright := sorted(_DERIVED & values.keys()):
        raise Refusal(f"In a build, {listed(outright)} can only follow from race, trade= and buy=. An NPC takes add.")
    xp = values.pop("xp", None)
    like = filled_in(Person("", "", 0, Sheet(npc=False)), values)
    plan = _plan(like.sheet, catalogue, pairs, FINISHING_XP if xp is None else xp)
    result = built(plan, catalogue)
    if impossible := [fault.rule for fault in result.faults if not fault.overrulable]:
        raise Refusal(" ".join(impossible))
    (who,) = enrolled(call, [name], values.get("number"), like)
    who = take(call, who, Step(result.sheet, "", tuple(dict.fromkeys(fault.rule for fault in result.faults))))
    lines = [xp_ledger.line(call, who, plan.xp, "A new character")]
    if result.xp_left < 0:
        lines.append(xp_ledger.line(call, who, -result.xp_left, "Overspent, and overruled"))
    for purchase, step, new in result.receipts.values():
        lines.append(xp_ledger.line(call, who, -step.cost, step.words, Bought(*purchase, step.point, new)))
    call.put(*lines)
    sheet, points = who.sheet, sum(skill.points for skill in who.sheet.skills)
    numbers = f"{sheet.race.title()}, {sheet.max_hp} HP, Wound Level {sheet.serious_from}, Drive {sheet.max_drive}"
    left = f"{max(0, result.xp_left)} XP" + (f" and {counted(points, 'free Ability point')}" if points else "")
    return f"Built {who.name} (no. {who.number}): {numbers}; {left} left."
