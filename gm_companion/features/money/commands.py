"""Purses and coins"""

from collections.abc import Sequence

from gm_companion.campaign.queries.purses import purse_of, purse_words
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.purses import Payment
from gm_companion.features.money.arguments import Amount, Reason, Sum
from gm_companion.features.money.ledger import ledger, ledger_data, ledger_text
from gm_companion.features.money.reckoning import reckon
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.kinds.arguments import Clause, Text
from gm_companion.language.kinds.company import Company
from gm_companion.language.kinds.names import EVERY_GAME, Who
from gm_companion.rules.money import COIN_WORDS, in_silver
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.shares import Division, divided
from gm_companion.rules.text import counted, listed

ANYONE = Who(games=EVERY_GAME)


def _counted_out(call: Call, amount: Amount) -> int:
    """Its farthings. If gold came into it, the reply says at what rate."""
    if amount.in_gold:
        call.remarks.append(f"Gold is counted at {in_silver(call.campaign.rules.gold_rate)} to the Piece of Eight.")
    return amount.farthings


def _require_funds(call: Call, who: Anyone, farthings: int) -> None:
    held = purse_of(call.campaign, who)
    if held >= farthings:
        return
    if held > 0:
        has = f"has {in_silver(held)}"
    elif held < 0:
        has = purse_words(held)
    else:
        has = "has an empty purse"
    call.overrule(f"{who.name} {has}, which is {in_silver(farthings - held)} short of {in_silver(farthings)}.")


def _payment(
    call: Call, farthings: int, payer: Anyone | None, payee: Anyone | None, reason: str | None, coins: str = ""
) -> Payment:
    payer_id = payer.id if payer else ""
    payee_id = payee.id if payee else ""
    return Payment(call.new_id(), call.dated(None), farthings, payer_id, payee_id, reason or "", coins)


def _with_purses(call: Call, deed: str, reason: str | None, people: Sequence[Anyone]) -> str:
    """What was done, and what each now has."""
    call.reported += [who.id for who in people]
    if reason:
        deed += f", for {reason}"
    purses = [f"{who.name}'s purse: {purse_words(purse_of(call.campaign, who))}." for who in people]
    return f"{deed}. {sentences(purses, most=4)}"


def _names(people: Sequence[Anyone]) -> str:
    return listed([who.name for who in people], most=6)


def _each(people: Sequence[Anyone], verb: str) -> str:
    """`Guy pays`, or `Guy and Anna each pay`."""
    if len(people) > 1:
        return f"{_names(people)} each {verb}"
    return f"{_names(people)} {verb}s"


@command("give", Company(), Sum(), Clause("for", Reason("from")), example="give Guy 1 dubloon for the Duke's letter")
def give(call: Call, people: list[Anyone], amount: Amount, reason: str | None = None) -> str:
    """Put money in a purse, or the same sum in each of several. WHO may be `present`, for everyone alive who is checked
    in to the event."""
    farthings = _counted_out(call, amount)
    call.put(*(_payment(call, farthings, None, who, reason, amount.coins) for who in people))
    return _with_purses(call, f"{_each(people, 'get')} {in_silver(farthings)}", reason, people)


@command(
    "pay",
    Company(),
    Sum(),
    Clause("to", ANYONE),
    Clause("for", Reason("to")),
    example="pay Guy 3 marks 4 pennies to Anna for lodging",
)
def pay(
    call: Call, people: list[Anyone], amount: Amount, payee: Anyone | None = None, reason: str | None = None
) -> str:
    """Take money from a purse, or from each of several. Overruling a short purse leaves it in debt."""
    farthings = _counted_out(call, amount)
    payers = [who for who in people if who is not payee]
    if not payers:
        raise Refusal(f"{people[0].name} can't be both the payer and the one who is paid.")
    for who in payers:
        _require_funds(call, who, farthings)
    call.put(*(_payment(call, farthings, who, payee, reason, amount.coins) for who in payers))
    deed = f"{_each(payers, 'pay')} {in_silver(farthings)}"
    if not payee:
        return _with_purses(call, deed, reason, payers)
    concerned = [*payers[:2], payee, *payers[2:]]  # So that a list that is cut short still has the payee.
    return _with_purses(call, f"{deed} to {payee.name}", reason, concerned)


@command(
    "share",
    Sum(),
    Clause("among", Company(), needed=True),
    Clause("double", Company()),
    Clause("odd", ANYONE),
    Clause("from", ANYONE),
    Clause("for", Reason("among", "double", "odd", "from")),
    example="share 2 dubloons among Guy,Odile,Anna double Odile for the galleon",
)
def share(
    call: Call,
    amount: Amount,
    among: list[Anyone],
    double: list[Anyone] | None = None,
    keeper: Anyone | None = None,
    payer: Anyone | None = None,
    reason: str | None = None,
) -> str:
    """Divide loot in whole farthings. Those named by `double` take two shares. Farthings that won't divide go to
    `odd`, or else one each to the first named. `from` takes it all out of someone's purse."""
    farthings = _counted_out(call, amount)
    people = call.campaign.people
    shares = {who.id: 1 for who in among} | {who.id: 2 for who in double or ()}
    keeper_id = keeper.id if keeper else None
    division = divided(farthings, shares, keeper_id)
    if payer:
        _require_funds(call, payer, farthings)
    why = f"a share of {reason or in_silver(farthings)}"
    owed = {who: cut for who, cut in division.cuts.items() if cut and people[who] is not payer}
    call.put(*(_payment(call, cut, payer, people[who], why) for who, cut in owed.items()))
    call.reported += list(division.cuts)

    loot = in_silver(farthings)
    if reason:
        loot += f" ({reason})"
    if payer:
        loot += f" of {payer.name}'s"
    sharers = [people[who] for who in shares]
    message = f"Shared {loot} among {_names(sharers)}: {_division_words(division, sharers, keeper)}."
    if double:
        message += f" Two shares to {_names(double)}."
    cuts = [{"name": people[who].name, "farthings": cut} for who, cut in division.cuts.items()]
    return call.answer(message, {"farthings": farthings, "share": division.share, "odd": division.odd, "shares": cuts})


def _division_words(division: Division, sharers: list[Anyone], keeper: Anyone | None) -> str:
    each = f"{in_silver(division.share)} a share"
    if not division.odd:
        return f"{each}, and nothing over"
    lucky = [keeper] if keeper else sharers[: division.odd]
    return f"{each}, and {counted(division.odd, 'odd farthing')} to {_names(lucky)}"


@command("show purse", ANYONE, also="show ledger", about=Subject.MONEY)
def show_purse(call: Call, who: Anyone) -> str:
    """What is in a purse, with every payment in and out."""
    call.reported.append(who.id)
    lines = ledger(call.campaign, who)
    held = purse_of(call.campaign, who)
    heading = f"{who.name}'s purse: {purse_words(held)}."
    text = "\n".join([heading, *(ledger_text(call.present, line) for line in lines)])
    entries = [ledger_data(call.present, line) for line in lines]
    return call.answer(text, {"name": who.name, "purse": held, "ledger": entries, "query": "purses"})


@command("show purses", about=Subject.MONEY)
def show_purses(call: Call) -> str:
    """Every purse that isn't empty."""
    lines = []
    purses = []
    for who in call.campaign.everyone:
        if farthings := purse_of(call.campaign, who):
            lines.append(f"{who.number} {who.name}: {purse_words(farthings)}")
            purses.append({"name": who.name, "number": who.number, "purse": farthings})
    text = "\n".join(lines) or "Every purse is empty. Fill one with: give WHO SUM"
    return call.answer(text, {"purses": purses, "query": "purses"})


@command(
    "coins",
    Text("SUM [in COIN]", lambda _: COIN_WORDS),
    example="coins 3 dubloons 2 marks in shillings",
    about=Subject.MONEY,
)
def coins(call: Call, text: str) -> str:
    """Convert, add up or share out money, exact to the farthing. A sum may use + - * / and brackets."""
    reckoning = reckon(text, call.campaign.rules.gold_rate)
    return call.answer(reckoning.message, {**reckoning.data, "query": text})
