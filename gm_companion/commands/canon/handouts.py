"""Making a handout, which the window leaves to a worker."""

from collections.abc import Sequence
from pathlib import PurePath

from gm_companion.campaign.records import Record
from gm_companion.campaign.state import Campaign
from gm_companion.commands.call import Call
from gm_companion.commands.effects import Answer, Job
from gm_companion.printing.pdf import Paper
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed
from gm_companion.world.entry import Entry

_DRAWN_FROM = ("campaign", "rules", "characters", "world", "link_names")


def start(call: Call, file: str, entries: Sequence[Entry], paper: Paper, ties: bool) -> str:
    if PurePath(file).suffix.lower() not in (".pdf", ".md"):
        raise Refusal(f"The file comes first, and its name ends in .pdf or .md: not “{file}”.")
    public, secret = [e.id for e in entries if not e.secret], [e.name for e in entries if e.secret]
    if not public:
        reason = (
            f"{listed(secret)} {'is' if len(secret) == 1 else 'are'} GM only" if secret else "That chooses no entry"
        )
        raise Refusal(f"{reason}, so there is nothing to hand out.")
    records = [record for table in _DRAWN_FROM for record in call.campaign.tables[table].values()]
    call.effect = Job(make, (records, public, secret, file, paper, ties), file)
    return f"A handout of {_entries(len(public))} goes to {file}.{_left_out(secret)}"


def make(records: list[Record], ids: list[str], secret: list[str], file: str, paper: Paper, ties: bool) -> Answer:
    from gm_companion.printing.handout import as_markdown, as_pdf
    from gm_companion.views.handout import WITHHELD, handout

    campaign = Campaign.of(records)
    articles, withheld, betrayed = handout(campaign, ids, ties)
    title = campaign.title.name
    content = as_pdf(articles, title, paper) if file.lower().endswith(".pdf") else as_markdown(articles, title)
    message = f"Wrote {_entries(len(articles))} to {file}."
    if betrayed:
        message += f" CHECK IT: the public text names {listed(betrayed, most=6)} in plain words."
    if withheld:
        message += f" Links to {listed(withheld, most=6)} read “{WITHHELD}”, being GM only or to nothing."
    data = {"entries": [each.entry.name for each in articles], "left_out": secret, "withheld": withheld}
    return Answer(message + _left_out(secret), data | {"named_in_plain_words": betrayed}, content)


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def _left_out(secret: Sequence[str]) -> str:
    return f" Left out as GM only: {listed(secret, most=6)}." if secret else ""
