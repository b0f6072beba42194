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
from gm_companion.views.handout import handout
from gm_companion.views.public_world import Listing
from gm_companion.world.entry import Entry
from gm_companion.world.secrets import public_name

_DRAWN_FROM = ("campaign", "rules", "characters", "world", "link_names")


def start(call: Call, file: str, entries: Sequence[Entry], paper: Paper, listing: Listing) -> str:
    if PurePath(file).suffix.lower() not in (".pdf", ".md"):
        raise Refusal(f"The file comes first, and its name ends in .pdf or .md: not “{file}”.")
    public, secret = [e.id for e in entries if not e.secret], [e.name for e in entries if e.secret]
    if not public:
        reason = (
            f"{listed(secret)} {'is' if len(secret) == 1 else 'are'} GM only" if secret else "That chooses no entry"
        )
        raise Refusal(f"{reason}, so there is nothing to hand out.")
    records = [record for table in _DRAWN_FROM for record in call.campaign.tables[table].values()]
    call.effect = Job(make, (records, public, secret, file, paper, listing), file)
    return f"A handout of {_entries(len(public))} goes to {file}.{_left_out(secret)}"


def make(records: list[Record], ids: list[str], secret: list[str], file: str, paper: Paper, listing: Listing) -> Answer:
    from gm_companion.printing.handout import as_markdown, as_pdf

    campaign = Campaign.of(records)
    made = handout(campaign, ids, listing)
    title = public_name(campaign.title.name)
    is_pdf = file.lower().endswith(".pdf")
    content = as_pdf(made.articles, title, paper) if is_pdf else as_markdown(made.articles, title)
    message = " ".join([f"Wrote {_entries(len(made.articles))} to {file}.", *made.remarks])
    data = {
        "entries": [each.entry.name for each in made.articles],
        "left_out": secret,
        "withheld": made.withheld,
        "named_in_plain_words": list(dict.fromkeys([*made.blanked, *made.doubtful])),
    }
    return Answer(message + _left_out(secret), data, content)


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def _left_out(secret: Sequence[str]) -> str:
    return f" Left out as GM only: {listed(secret, most=6)}." if secret else ""
