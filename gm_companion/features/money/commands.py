"""Purses and coins"""

import re

from gm_companion.campaign.queries.purses import purse_of, purse_words
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.purses import LARGEST_PAYMENT, Payment
from gm_companion.features.money.ledger import ledger, ledger_data, ledger_text
from gm_companion.features.money.reckoning import reckon
from gm_companion.language.arguments import Clause, Text, tidy
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.company import Company
from gm_companion.language.free_text import check_text
from gm_companion.language.grammar import Reading
from gm_companion.language.names import EVERY_GAME, Who, matching
from gm_companion.language.words import Word, quote
from gm_companion.rules.money import COIN_WORDS, in_silver
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.shares import divided
from gm_companion.rules.sums import DecimalOrThousands, add_up
from gm_companion.rules.text import counted, listed

ANYONE = Who(games=EVERY_GAME)


class Sum(Text):
    """Whole farthings, more than none."""

    def __init__(self) -> None:
        super().__init__("SUM", lambda _: COIN_WORDS)

    def read(self, reading: Reading) -> int:  # type: ignore[override]
        words = list(reading.words.left)
        text = super().read(reading)
        rate = reading.call.campaign.rules.gold_rate
        if len(words) > 1 and re.fullmatch("-[0-9]+[hms]", words[-1].keyword):
            raise Refusal(f"Is “{words[-1].raw}” a time? A payment takes none: enter it, and then use retime.")
        try:
            total = add_up(text, rate)
        except DecimalOrThousands as doubt:
            start = reading.words.line.find(doubt.digits, words[0].start)
            number = [Word(doubt.digits, start)]
            offers = [reading.words.offer(each, number, each) for each in doubt.readings if start >= 0]
            raise Refusal(doubt.message, *offers) from None
        if total.farthings < 0 or not (total.farthings or total.left_over):
            raise Refusal(f"“{text}” comes to {in_silver(total.farthings)}. A sum has to be more than nothing.")
        if total.left_over:
            raise Refusal(f"“{text}” isn't a whole number of farthings. To divide loot, use: share SUM among WHO")
        if total.farthings > LARGEST_PAYMENT:
            raise Refusal(f"One payment can be at most {LARGEST_PAYMENT:,} farthings.")
        if any(coin.is_gold for coin in total.coins):
            reading.call.remarks.append(f"Gold is counted at {in_silver(rate)} to the Piece of Eight.")
        return total.farthings


class Reason(Text):
    """The rest of the line. `for ale to Innkeeper` would leave the innkeeper unpaid, so it is queried."""

    def __init__(self, *clauses: str) -> None:
        super().__init__("REASON")
        self.clauses = clauses

    def read(self, reading: Reading) -> str:
        line, words, cast = reading.words.line, list(reading.words.left), reading.call.campaign.everyone
        text = tidy(super().read(reading), "A reason", empty=True)
        check_text(reading, words)
        head = line[: words[0].start]
        for index, word in enumerate(words[1:-1], 1):
            if word.keyword in self.clauses and f" {word.keyword} " not in head.lower():
                name = words[index + 1].text
                if matching(name, cast) or any(name == str(who.number) for who in cast):
                    clause, reason = line[word.start :], line[words[0].start : words[index - 1].end]
                    raise Refusal(
                        f"Is “{clause}” part of the reason? The reason comes last, or goes in quotes.",
                        Offer(clause[0].upper() + clause[1:], f"{head.rstrip()[:-3]}{clause} for {reason}", "reading"),
                        Offer("It is part of the reason", head + quote(text), "reading"),
                    )
        return text


def _require_funds(call: Call, who: Anyone, farthings: int) -> None:
    if (held := purse_of(call.campaign, who)) < farthings:
        has = f"has {in_silver(held)}" if held > 0 else purse_words(held) if held else "has an empty purse"
        call.overrule(f"{who.name} {has}, which is {in_silver(farthings - held)} short of {in_silver(farthings)}.")


def _payment(call: Call, farthings: int, payer: Anyone | None, payee: Anyone | None, reason: str | None) -> Payment:
    return Payment(
        call.new_id(), call.now, farthings, payer.id if payer else "", payee.id if payee else "", reason or ""
    )


def _told(call: Call, what: str, reason: str | None, *people: Anyone | None) -> str:
    named = list({who.id: who for who in people if who}.values())
    call.reported += [who.id for who in named]
    purses = [f"{who.name}'s purse: {purse_words(purse_of(call.campaign, who))}." for who in named]
    return f"{what}{f', for {reason}' if reason else ''}. {sentences(purses, most=4)}"


def _do(people: list[Anyone], verb: str) -> str:
    return f"{listed([who.name for who in people], most=6)} {f'each {verb}' if people[1:] else f'{verb}s'}"


@command("give", Company(), Sum(), Clause("for", Reason("from")), example="give Guy 1 dubloon for the Duke's letter")
def give(call: Call, people: list[Anyone], farthings: int, reason: str | None = None) -> str:
    """Put money in a purse, or the same sum in each of several. WHO may be `present`: everyone at the event."""
    call.put(*(_payment(call, farthings, None, who, reason) for who in people))
    return _told(call, f"{_do(people, 'get')} {in_silver(farthings)}", reason, *people)


@command(
    "pay",
    Company(),
    Sum(),
    Clause("to", ANYONE),
    Clause("for", Reason("to")),
    example="pay Guy 3 marks 4 pennies to Anna for lodging",
)
def pay(
    call: Call, people: list[Anyone], farthings: int, payee: Anyone | None = None, reason: str | None = None
) -> str:
    """Take money from a purse, or from each of several. Overruling a short purse leaves it in debt."""
    payers = [who for who in people if who is not payee]
    if not payers:
        raise Refusal(f"{people[0].name} can't be both the payer and the one who is paid.")
    for who in payers:
        _require_funds(call, who, farthings)
    call.put(*(_payment(call, farthings, who, payee, reason) for who in payers))
    what = f"{_do(payers, 'pay')} {in_silver(farthings)}{f' to {payee.name}' if payee else ''}"
    return _told(call, what, reason, *payers[:2], payee, *payers[2:])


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
    farthings: int,
    among: list[Anyone],
    double: list[Anyone] | None = None,
    keeper: Anyone | None = None,
    payer: Anyone | None = None,
    reason: str | None = None,
) -> str:
    """Divide loot in whole farthings. Those named by `double` take two shares. Farthings that won't divide go to
    `odd`, or else one each to the first named. `from` takes it all out of someone's purse."""
    twice = {who.id for who in double or ()}
    people = list({who.id: who for who in (*among, *(double or ()))}.values())
    shares = [1 + (who.id in twice) for who in people]
    division = divided(farthings, shares)
    cuts = dict(zip((who.id for who in people), division.cuts, strict=True))
    if keeper:
        cuts = {who.id: division.share * held for who, held in zip(people, shares, strict=True)}
        cuts[keeper.id] = cuts.get(keeper.id, 0) + division.odd
    if payer:
        _require_funds(call, payer, farthings)
    takers = [(call.campaign.people[who], cut) for who, cut in cuts.items() if cut]
    why = f"a share of {reason or in_silver(farthings)}"
    call.put(*(_payment(call, cut, payer, who, why) for who, cut in takers if who is not payer))
    call.reported += list(cuts)
    lucky = [keeper] if keeper else people[: division.odd]
    odd = f"{counted(division.odd, 'odd farthing')} to {listed([who.name for who in lucky], most=6)}"
    what = in_silver(farthings) + (f" ({reason})" if reason else "") + (f" of {payer.name}'s" if payer else "")
    doubled = f" Two shares to {listed([who.name for who in double], most=6)}." if double else ""
    return call.answer(
        f"Shared {what} among {listed([who.name for who in people], most=6)}: "
        f"{in_silver(division.share)} a share, and {odd if division.odd else 'nothing over'}.{doubled}",
        {
            "farthings": farthings,
            "share": division.share,
            "odd": division.odd,
            "shares": [{"name": call.campaign.name_of(who), "farthings": cut} for who, cut in cuts.items()],
        },
    )


@command("show purse", ANYONE, also="show ledger", about=Subject.MONEY)
def show_purse(call: Call, who: Anyone) -> str:
    """What is in a purse, with every payment in and out."""
    call.reported.append(who.id)
    lines, held = ledger(call.campaign, who), purse_of(call.campaign, who)
    text = "\n".join([f"{who.name}'s purse: {purse_words(held)}.", *(ledger_text(call.present, n) for n in lines)])
    entries = [ledger_data(call.present, line) for line in lines]
    return call.answer(text, {"name": who.name, "purse": held, "ledger": entries, "query": "purses"})


@command("show purses", about=Subject.MONEY)
def show_purses(call: Call) -> str:
    """Every purse that isn't empty."""
    held = [(who, farthings) for who in call.campaign.everyone if (farthings := purse_of(call.campaign, who))]
    text = "\n".join(f"{who.number} {who.name}: {purse_words(farthings)}" for who, farthings in held)
    purses = [{"name": who.name, "number": who.number, "purse": farthings} for who, farthings in held]
    return call.answer(
        text or "Every purse is empty. Fill one with: give WHO SUM", {"purses": purses, "query": "purses"}
    )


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
