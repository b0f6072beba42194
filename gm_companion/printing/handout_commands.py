"""Handouts"""

from collections.abc import Sequence
from pathlib import Path, PurePath

from gm_companion.campaign.records import Record
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.arguments import EntryNames, OneWord
from gm_companion.features.canon.public_world import Listing
from gm_companion.features.public.handout import handout
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Answer, Job
from gm_companion.language.kinds.arguments import Choice, Option
from gm_companion.printing.handout import as_html, as_markdown, as_pdf
from gm_companion.printing.paper import PAPERS, USUAL_PAPER, Paper
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed
from gm_companion.world.entry import Entry
from gm_companion.world.secrets import public_name

_DRAWN_FROM = ("campaign", "rules", "characters", "world", "link_names", "pictures", "portraits")


@command(
    "handout",
    OneWord("FILE"),
    EntryNames(),
    Option("paper", Choice(*PAPERS)),
    Option("ties", Choice("yes", "no")),
    Option("members", Choice("yes", "no")),
    example="handout players.pdf Ruritania, Zenda, Duke Rupert",
)
def write_handout(
    call: Call,
    file: str,
    entries: list[Entry],
    paper: Paper | None = None,
    ties: str | None = None,
    members: str | None = None,
) -> str:
    """Write entries for the players as .pdf, .html or .md, leaving out all that is GM only. ENTRY may also be `ours`
    for your own, `all` for everything except the rules, or a kind such as `all:place`. `ties=yes` lists who has a Tie
    or an Antipathy to each, and `members=yes` who is in each faction."""
    listing = Listing(ties=ties == "yes", members=members == "yes")
    if PurePath(file).suffix.lower() not in (".pdf", ".html", ".md"):
        raise Refusal(f"The file comes first, and its name ends in .pdf, .html or .md: not “{file}”.")
    public = [entry.id for entry in entries if not entry.secret]
    secret = [entry.name for entry in entries if entry.secret]
    if not entries:
        raise Refusal("That chooses no entry, so there is nothing to hand out.")
    if not public:
        verb = "is" if len(secret) == 1 else "are"
        raise Refusal(f"{listed(secret)} {verb} GM only, so there is nothing to hand out.")
    records = [record for table in _DRAWN_FROM for record in call.campaign.tables[table].values()]
    pictures = call.before.picture_folder
    call.effect = Job(_made, (records, public, secret, file, paper or USUAL_PAPER, listing, pictures), file)
    return f"A handout of {_entries(len(public))} goes to {file}.{_left_out(secret)}"


def _made(
    records: list[Record],
    ids: list[str],
    secret: list[str],
    file: str,
    paper: Paper,
    listing: Listing,
    pictures: Path | None,
) -> Answer:
    campaign = Campaign.of(records)
    made = handout(campaign, ids, listing)
    title = public_name(campaign.title.name)
    match PurePath(file).suffix.lower():
        case ".pdf":
            content = as_pdf(made.articles, title, paper, pictures)
        case ".html":
            content = as_html(made.articles, title, pictures)
        case _:
            content = as_markdown(made.articles, title)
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
