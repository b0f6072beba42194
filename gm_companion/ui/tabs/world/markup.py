"""Pages as the rich text that Qt shows. Every word is escaped, and the only links are within the campaign."""

from html import escape
from urllib.parse import quote, unquote

from PySide6.QtCore import QUrl

from gm_companion.features.public.handout import Handout
from gm_companion.ui.keys import Key
from gm_companion.ui.theme.style import Colours, px
from gm_companion.world.article import Article, Group, Reference
from gm_companion.world.entry import CAST, MISSING
from gm_companion.world.markdown import LinkWriter
from gm_companion.world.rich_text import article_markup, groups_markup

SCHEME = "entry"
NEW = "new:"  # Before a kind, a colon and a name: an offer to make that entry.
OFFERED_KINDS = {"site": "a place", "person": "a person", "faction": "a faction", "event": "an event"}


def style_sheet(theme: Colours, text_pixels: int = 0) -> str:
    """With no size given, the text is as large as the window's."""
    return f"""
        body {{ font-size: {text_pixels or px(14)}px; }}
        a {{ color: {theme.accent}; }}
        a.missing {{ color: {theme.danger}; font-style: italic; }}
        h1 {{ margin: 0; }}
        h3, h4 {{ margin-top: 12px; margin-bottom: 0; }}
        p {{ margin-top: 10px; margin-bottom: 0; line-height: 120%; }}
        ul, ol {{ margin-top: 6px; margin-bottom: 0; }}
        blockquote {{ margin-left: 18px; margin-right: 0; font-style: italic; }}
        pre {{ white-space: pre-wrap; }}
        table {{ margin-top: 10px; border-collapse: collapse; }}
        .muted {{ color: {theme.muted}; }}
        .subtitle {{ color: {theme.muted}; margin-top: 2px; }}
        .caption {{ font-weight: bold; margin-top: 14px; }}
        .credit {{ color: {theme.muted}; font-size: {px(12)}px; margin-top: 14px; }}
        .label {{ color: {theme.muted}; padding: 2px 12px 2px 0; white-space: nowrap; }}
        .value {{ padding: 2px 0; }}
        .remark {{ background-color: {theme.warning_wash}; padding: 6px 8px; }}
        .secret {{ background-color: {theme.danger_wash}; padding: 6px 8px; border: 1px dashed {theme.danger}; }}
        .aside {{ background-color: {theme.danger_wash}; color: {theme.danger}; }}
        .head, .cell {{ border: 1px solid {theme.line}; padding: 3px 6px; }}
        .head {{ background-color: {theme.window}; font-weight: bold; }}
    """


def link(target: str, words: str) -> str:
    """A link to nothing says so by a mark as well as by its colour."""
    address = f"{SCHEME}:{quote(target, safe='')}"
    if target.startswith(MISSING):
        return f"""<a href="{address}" class='missing'>{escape(words)}&nbsp;(?)</a>"""
    return f'<a href="{address}">{escape(words)}</a>'


def target_of(url: QUrl) -> str | None:
    if url.scheme() != SCHEME:
        return None
    return unquote(url.path(QUrl.ComponentFormattingOption.FullyEncoded))


def public_link(target: str, words: str) -> str:
    """A character's page has the GM's notes on it, so their name leads nowhere."""
    if target.startswith(CAST):
        return escape(words)
    return link(target, words)


def entry_markup(article: Article, write_link: LinkWriter = link) -> str:
    return f"{article_markup(article, write_link)}<p class='credit'>{escape(article.entry.credit)}</p>"


def players_markup(handout: Handout) -> str:
    """A handout's entry, under whatever the GM should know before giving it out."""
    if not handout.articles:
        return "<p>This entry is GM only, so no handout can have it.</p>"
    page = article_markup(handout.articles[0], lambda _, words: escape(words))
    if not handout.remarks:
        return page
    return f"<table width='100%'><tr><td class='remark'>{escape(' '.join(handout.remarks))}</td></tr></table>{page}"


def missing_markup(name: str, wanting: tuple[Group, ...]) -> str:
    return f"<h1>{escape(name)}</h1><p class='subtitle'>No entry yet</p>{_offer(name)}{groups_markup(wanting, link)}"


def character_markup(character: Reference, groups: tuple[Group, ...]) -> str:
    """For someone who has a sheet and no entry."""
    sheet = link(character.id, "Open their sheet")
    heading = f"<h1>{escape(character.name)}</h1><p class='subtitle'>In the cast</p>"
    return f"{heading}<p>{sheet}</p>{groups_markup(groups, link)}"


def no_pages_markup(for_players: bool) -> str:
    if for_players:
        return "<h1>The journal</h1><p>No page is public. Secrets are hidden.</p>"
    return (
        "<h1>Your journal</h1><p>Keep a page for each evening or event. Type [[ to link to a place or a person, and"
        " their entry lists the page in return.</p><p>A page is yours alone until you make it public.</p>"
    )


def no_hit_markup(text: str) -> str:
    return (
        f"<h1>Nothing found</h1><p>Nothing in the world or the rules matches “{escape(text)}”.</p>"
        f"<p class='muted'>Try fewer words or the start of a name. {Key.SEARCH} searches everything.</p>"
        f"{_offer(text)}"
    )


def no_public_hit_markup(text: str) -> str:
    return f"<h1>Nothing found</h1><p>Nothing public matches “{escape(text)}”. Secrets are hidden.</p>"


def _offer(name: str) -> str:
    *some, last = (link(f"{NEW}{kind}:{name}", words) for kind, words in OFFERED_KINDS.items())
    return f"<p>Create it as {', '.join(some)} or {last}.</p>"
