"""The rule behind a wound or a death. Every figure is read from the conditions on either side of it."""

from gm_companion.games.house_marks import house_mark
from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace.condition import Condition, Doom
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.time_grades import spoken, whole_seconds


def lasting(milliseconds: int) -> str:
    return spoken(whole_seconds(milliseconds))


def named(wound: Wound) -> str:
    if wound.blow.grade or wound.blow.cause:
        return f"the {wound.blow}"
    return "the unspecified wound"


def grading(who: Condition, wound: Wound) -> str:
    """The rule by which a wound just struck was graded."""
    sheet = who.sheet
    grade = wound.blow.grade
    level = sheet.serious_from
    span = lasting(wound.shuts - wound.struck)
    window = f"It can be bound for {span}{house_mark(who.rules, 'window')}."
    shock = lasting((wound.shock_until or who.now) - who.now)
    limb = "the limb" if wound.blow.location != "unknown" else "a limb (no place was given)"
    match wound.severity:
        case None:
            return f"With no details, it counts as one wound that takes HP to 0. {window}"
        case "light":
            return f"{grade} is under Wound Level {level}, so it is Light, and costs only HP. {window}"
        case "serious":
            effect = "they are knocked out" if wound.on_body else f"{limb} is useless"
            relief = "or until HP is restored to it or a Drive is spent"
            return f"{grade} reaches Wound Level {level}, so it is Serious: {effect} for {shock}, {relief}. {window}"
        case "grave":
            effect = f"{limb} is useless"
            if wound.on_body:
                effect = f"they are knocked out for {shock}, then at half speed"
            return f"{grade} reaches twice Wound Level {level}, so it is Grave: {effect} until dawn. {window}"
    critical = f"{grade} reaches their maximum HP of {sheet.max_hp}, so it is Critical, and leaves no HP."
    if wound.on_body:
        return f"{critical} A Critical to the body is fatal at once."
    return f"{critical} They lose {limb}, and it must be cauterised within {span}{house_mark(who.rules, 'bleed')}."


def in_time(rules: HouseRules) -> str:
    verb = "be finished" if rules.treatment == "finish" else "be started"
    return f"First aid has to {verb} inside the wound's window{house_mark(rules, 'treatment')}."


def cause_of_death(who: Condition, death: Doom, to_come: bool = False) -> tuple[str, str]:
    """The cause and the rule, from how they stand when it has just fallen due."""
    wound = next((each for each in who.wounds if each.id == death.wound), None)
    name = named(wound) if wound else "a wound"
    has_shut = "shuts then" if to_come else "has shut"
    if death.bleed:
        span = f" after {lasting(wound.shuts - wound.struck)}" if wound else ""
        return f"the bleed from {name} runs out{span}, not cauterised", "A bleed that runs out is always fatal."
    if wound and wound.on_body and wound.severity == "critical":
        return f"{name} is a Critical to the body", "A Critical to the body is fatal at once."
    if who.rules.death == "ten-minutes":
        rule = "Death falls due ten minutes after HP reaches 0 (house rule)."
        have = "will have" if to_come else "have"
        return f"ten minutes {have} passed since {name} felled them, and HP is still {who.hp}", rule
    if who.rules.death == "last-window":
        rule = "Death falls due when the last window shuts with HP at 0 or less (house rule)."
        return f"the last window {has_shut}, and HP is still {who.hp}", rule
    healable = sum(each.left for each in who.wounds if each.open)
    rest = f"the wounds still open hold only {healable} more" if healable else "no open wound is left to heal"
    rule = "Damage is permanent once its window shuts, and death falls due when the permanent damage alone is fatal."
    shut = f"the window of {name} {has_shut}" if wound and not wound.open else "the permanent damage is fatal"
    return f"{shut}, with HP at {who.hp}, and {rest}", rule
