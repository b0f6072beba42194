"""A purse's ledger, as rows, words and JSON."""

from typing import Any, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.purses import has_payments, purse_words
from gm_companion.campaign.records import Anyone, order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.purses import Payment
from gm_companion.rules.money import coin_named, in_silver

_SHORT = {"sh": "Shilling", "mk": "Mark", "bit": "Bit", "p": "Penny", "f": "Farthing"}


KEY_TO_COINS = " · ".join(f"{short}: {coin}" for short, coin in _SHORT.items() if short != "bit")


class LedgerLine(NamedTuple):
    payment: Payment
    farthings: int  # Negative going out.
    balance: int

    @property
    def other(self) -> str:
        """The id of whoever was on the other side, if anyone in the cast was."""
        if self.farthings > 0:
            return self.payment.payer
        return self.payment.payee


def briefly(farthings: int) -> str:
    """`7 sh 3 bit 21 p`, for a column too narrow for the coins' names."""
    parts = []
    rest = abs(farthings)
    for short, coin in _SHORT.items():
        count, rest = divmod(rest, coin_named(coin).farthings)
        if count:
            parts.append(f"{count:,} {short}")
    return " ".join(parts)


def ledger(campaign: Campaign, who: Anyone) -> list[LedgerLine]:
    """Every payment into their purse or out of it, oldest first."""
    if not has_payments(campaign, who):
        return []
    payments = campaign.tables["payments"].values()
    theirs = [each for each in payments if who.id in (each.payer, each.payee) and each.payer != each.payee]
    lines = []
    balance = 0
    for payment in sorted(theirs, key=order):
        farthings = payment.farthings if payment.payee == who.id else -payment.farthings
        balance += farthings
        lines.append(LedgerLine(payment, farthings, balance))
    return lines


def _amount_words(line: LedgerLine) -> str:
    """`+2 Dubloons`, as it was given."""
    sign = "+" if line.farthings > 0 else "−"
    return sign + (line.payment.coins or in_silver(abs(line.farthings)))


def _particulars(campaign: Campaign, line: LedgerLine) -> str:
    """`to Innkeeper, for lodging`."""
    direction, deed = ("from", "received") if line.farthings > 0 else ("to", "spent")
    parts = []
    if line.other:
        parts.append(f"{direction} {campaign.name_of(line.other)}")
    if line.payment.reason:
        parts.append(f"for {line.payment.reason}")
    return ", ".join(parts) or deed


def ledger_text(present: Present, line: LedgerLine) -> str:
    when = present.moment.watch(line.payment.at)
    what = _particulars(present.campaign, line)
    amount = _amount_words(line)
    return f"{line.payment.id:>6}  {when}  {amount} {what} → {purse_words(line.balance)}"


def ledger_data(present: Present, line: LedgerLine) -> dict[str, Any]:
    return {
        "entry": line.payment.id,
        "at": present.moment.local(line.payment.at).isoformat(timespec="seconds"),
        "farthings": line.farthings,
        "balance": line.balance,
        "other": present.campaign.name_of(line.other) if line.other else None,
        "reason": line.payment.reason,
    }


def purse_tone(farthings: int) -> str:
    if farthings < 0:
        return "danger"
    return "" if farthings else "muted"


def purse_cell(farthings: int) -> Cell:
    text = briefly(farthings) or "empty"
    if farthings < 0:
        text = f"owes {text}"
    return Cell(text, purse_tone(farthings))


def ledger_cells(present: Present, line: LedgerLine) -> list[Cell]:
    when = present.moment.local(line.payment.at)
    tone = "good" if line.farthings > 0 else ""
    amount = _amount_words(line)
    return [
        Cell(amount, tone, bold=True, below=_particulars(present.campaign, line)),
        purse_cell(line.balance)._replace(below=f"{when.day} {when:%b %Y, %H:%M}"),
    ]
