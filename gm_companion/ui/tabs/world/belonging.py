"""A character's place in the world, for their sheet."""

from html import escape

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtWidgets import QLabel

from gm_companion.campaign.records import Anyone
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.belonging import bonds_of, cast_by_id
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.world.markup import link, target_of
from gm_companion.ui.theme.style import colours
from gm_companion.world.article import Group

_MOST_LINKS = 20  # In one group.


class WorldLinks(QLabel):
    """Call `show_person` as the sheet is refreshed, and pass `sent_to` on to the page's."""

    sent_to = Signal(str, str)
    _markup = ""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown: tuple[object, ...] = ()
        self.setAccessibleName("In the world")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.LinksAccessibleByMouse | flag.LinksAccessibleByKeyboard)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkActivated.connect(self._follow)

    def show_person(self, who: Anyone | None) -> None:
        """It takes no room for someone with no place in the world."""
        campaign = self._controller.present.campaign
        sources = (who, campaign.people, campaign.tables["world"], campaign.tables["link_names"])
        if len(self._shown) == len(sources) and all(a is b for a, b in zip(sources, self._shown, strict=True)):
            return
        self._shown = sources
        self._markup = ""
        if who and (campaign.tables["world"] or any(bonds_of(who))):  # Most sheets never need the world loaded.
            groups = Reader(campaign).about(who)
            self._markup = " &nbsp;·&nbsp; ".join(map(_group_markup, groups))
        self.setVisible(bool(self._markup))
        self._paint()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._markup and event.type() == QEvent.Type.PaletteChange:
            self._paint()

    def _paint(self) -> None:
        theme = colours()
        style = f"a {{ color: {theme.accent} }} a.missing {{ color: {theme.danger}; font-style: italic }}"
        self.setText(f"<style>{style} .muted {{ color: {theme.muted} }}</style>{self._markup}")

    def _follow(self, url: str) -> None:
        if target := target_of(QUrl(url)):
            if who := cast_by_id(self._controller.present.campaign).get(target):
                self._controller.select(who.id)
            else:
                self.sent_to.emit("World", f"entry:{target}")


def _group_markup(group: Group) -> str:
    links = [link(each.id, each.name) for each in group.references[:_MOST_LINKS]]
    if len(group.references) > _MOST_LINKS:
        links.append(f"and {len(group.references) - _MOST_LINKS} more")
    label = escape(group.label).replace(" ", "&nbsp;")
    return f"<span class='muted'>{label}:</span>&nbsp;{', '.join(links)}"
