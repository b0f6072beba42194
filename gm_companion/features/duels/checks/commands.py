"""Dice and checks"""

from collections import Counter
from typing import Any

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.rolls import Roll
from gm_companion.features.duels.checks.arguments import (
    ROLLER,
    CheckDice,
    CheckedTrait,
    DiceExpression,
    LastFlag,
    Opposition,
    Rival,
)
from gm_companion.features.duels.checks.check import Check, verdict
from gm_companion.features.duels.checks.log import add_to_log, latest_rolls, log_line
from gm_companion.games.chances import percent
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.kinds.arguments import Flag, Number, Option
from gm_companion.rules.dice import Expression, Throw, chance_of_at_least
from gm_companion.rules.refusal import Refusal

LARGEST_BONUS = 20
LARGEST_TOTAL = 9999
_CHECK = (ROLLER, CheckedTrait(), Opposition())
_BONUS = Option("bonus", Number("N", -LARGEST_BONUS, LARGEST_BONUS))
_TOTAL = Number("N", -LARGEST_TOTAL, LARGEST_TOTAL)


@command(
    "check", *_CHECK, CheckDice(), _BONUS, LastFlag("social"), LastFlag("secret"), example="check Athos Climbing good"
)
def check(
    call: Call,
    who: Anyone,
    trait: str,
    against: int | Rival,
    rolls: Any = None,
    bonus: int | None = None,
    social: int = 0,
    secret: int = 0,
) -> str:
    """Roll a Trait against a difficulty, or against someone else's, in either tabletop game. With no dice the app
    rolls. Wounds count, and Tarafore's social ones only if it is `social`. It is on the player screen unless it is
    `secret`, or someone in it is hidden."""
    attempt = Check(call.campaign, who, trait, against, bonus, bool(social))
    people = [side.who for side in attempt.sides]
    for person in people:
        if attempt.game.is_out(person.sheet, bool(social)):
            call.overrule(f"{person.name} is out, and can't try anything until healed.")
    call.odds = attempt.odds_words()
    result = attempt.rolled(rolls, lambda: call.chance)
    roll = Roll(
        call.new_id(),
        call.made,
        what=tuple(side.trait for side in attempt.sides),
        result=result.level,
        dice=result.dice,
        who=tuple(person.id for person in people),
        margin=result.margin,
        secret=bool(secret) or any(person.hidden for person in people),
        text=result.text,
    )
    add_to_log(call, roll)
    return call.answer(log_line(roll), {**result.data, "secret": roll.secret})


@command("odds check", *_CHECK, _BONUS, LastFlag("social"), example="odds check Athos Stealth vs Jussac Perception")
def odds_check(
    call: Call, who: Anyone, trait: str, against: int | Rival, bonus: int | None = None, social: int = 0
) -> str:
    """The exact chance of a check. Nothing is rolled."""
    attempt = Check(call.campaign, who, trait, against, bonus, bool(social))
    return call.answer(attempt.odds_words(), attempt.odds())


@command(
    "dice", DiceExpression(), Option("target", _TOTAL), Option("total", _TOTAL), Flag("secret"), example="dice 4dF+2"
)
def dice(
    call: Call, expression: Expression, target: int | None = None, total: int | None = None, secret: int = 0
) -> str:
    """Roll any dice: at most 50, of 2 to 100 sides or F, in 10 parts, with up to 999 added. `target` is a total to
    reach, and `total` is what real dice came to. It is on the player screen unless it is `secret`."""
    ways = expression.ways()
    call.odds = _odds_words(expression, ways, target)
    if total is None:
        throw = expression.thrown(call.chance)
    elif total in ways:
        throw = Throw(total, "")
    else:
        raise Refusal(f"{expression} gives {min(ways)} to {max(ways)}, not {total}.")
    data = {"total": throw.total, "faces": throw.faces, "secret": bool(secret), **_odds_data(ways, target)}
    text = f"{throw.total} on {expression} {throw.faces}".strip()
    margin = None
    if target is not None:
        margin = throw.total - target
        data |= {"margin": margin, "success": margin >= 0}
        text += f", a {verdict(margin)} against {target}"
    roll = Roll(
        call.new_id(),
        call.made,
        what=(str(expression),),
        result=str(throw.total),
        dice=throw.faces,
        margin=margin,
        secret=bool(secret),
        text=f"{text}.",
    )
    add_to_log(call, roll)
    return call.answer(log_line(roll), data)


@command("odds dice", DiceExpression(), Option("target", _TOTAL), example="odds dice 2d6 target=8")
def odds_dice(call: Call, expression: Expression, target: int | None = None) -> str:
    """What some dice can give, and the exact chance of reaching a `target`. Nothing is rolled."""
    ways = expression.ways()
    throws = ways.total()
    chances = {str(total): count / throws for total, count in ways.items()}
    return call.answer(_odds_words(expression, ways, target), {**_odds_data(ways, target), "chances": chances})


def _odds_data(ways: Counter[int], target: int | None) -> dict[str, Any]:
    data: dict[str, Any] = {"least": min(ways), "most": max(ways), "mean": _mean(ways)}
    if target is not None:
        data["chance"] = chance_of_at_least(ways, target)
    return data


def _mean(ways: Counter[int]) -> float:
    """Any sum of fair dice is symmetrical."""
    return (min(ways) + max(ways)) / 2


def _odds_words(expression: Expression, ways: Counter[int], target: int | None) -> str:
    spread = f"{expression} gives {min(ways)} to {max(ways)}, and {_mean(ways):g} on average."
    if target is None:
        return spread
    return f"{percent(chance_of_at_least(ways, target))} to reach {target}: {spread}"


@command("show rolls", about=Subject.DUELS)
def show_rolls(call: Call) -> str:
    """The latest checks and dice, secret ones too. The Chronicle has them all."""
    rolls = latest_rolls(call.campaign)
    rows = [{"entry": roll.id, "text": roll.text, "margin": roll.margin, "secret": roll.secret} for roll in rolls]
    message = "\n".join(map(log_line, rolls)) or "Nothing has been rolled yet."
    return call.answer(message, {"rolls": rows, "query": "rolls"})
