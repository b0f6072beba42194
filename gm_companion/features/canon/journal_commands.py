"""The GM's journal"""

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.subjects import Subject
from gm_companion.features.canon import editing
from gm_companion.features.canon.arguments import NewName, Paragraphs
from gm_companion.features.canon.journal_pages import new_title, todays_page
from gm_companion.features.canon.keys import NO_CHANGES, EntryChanges, EntryKeys
from gm_companion.features.canon.public_world import visible_gazetteer
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted
from gm_companion.world.entry import JOURNAL_PAGE


@command("journal write", Paragraphs(), example="journal write The ferryman of [[Zenda]] was lying.")
def write_in_journal(call: Call, text: str) -> str:
    """Add a paragraph to today's page of your journal, which is started if there is none."""
    if not text:
        raise Refusal("There is nothing to write.")
    if call.before.secrets_hidden:
        raise Refusal("The journal waits while secrets are hidden. Untick Hide secrets, on the World tab.")
    world = gazetteer_of(call.campaign)
    now = call.present.moment.local(call.made)
    page = todays_page(world, now)
    if not page:
        return editing.add(call, JOURNAL_PAGE, new_title(call.campaign, world, now.date()), {"text": text}, ())
    if not page.secret:
        call.remarks.append("That page is public.")
    return editing.write(call, page, text)


@command("journal add", NewName(), EntryKeys(), example='journal add "The masked ball" date=2027-05-08')
def add_page(call: Call, title: str, changes: EntryChanges = NO_CHANGES) -> str:
    """Start a page with a title of your own. It is for today unless you give a date, and GM only until `world reveal`.
    It takes the keys of `world add`, and the other `world` commands work on it."""
    return editing.add(call, JOURNAL_PAGE, title, changes.fields, changes.links)


@command("show journal", about=Subject.WORLD)
def show_journal(call: Call) -> str:
    """The pages of your journal, the latest first. `show entry` reads one."""
    lines = []
    listing = []
    for page in visible_gazetteer(call.before).of_kind(JOURNAL_PAGE):
        whose = "GM only" if page.secret else "public"
        lines.append(f"{page.name} ({page.subtitle}), {whose}")
        day = page.date.isoformat() if page.date else None
        listing.append({"id": page.id, "name": page.name, "date": day, "secret": page.secret})
    message = "\n".join(lines) or "There are no pages to show. Try: journal write TEXT"
    if lines:
        call.brief = f"The journal has {counted(len(lines), 'page')}."
    return call.answer(message, {"pages": listing, "query": "journal:"})
