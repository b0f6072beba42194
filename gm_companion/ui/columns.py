"""How a table's columns give way when large text leaves too little room for them all."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from gm_companion.ui.theme import px

SHARE = 90  # The least that a column with no width of its own is worth showing in.


def fitted(widths: Mapping[str, int], spare: Sequence[str], room: int, share: int) -> dict[str, int]:
    """The columns to show, with their widths; 0 shares out the rest. The `spare` ones go, in that order, until the
    others fit. If they still don't, the wide ones are narrowed, since a number cut short says nothing."""
    shown = dict(widths)

    def lacking() -> int:
        return sum(width or share for width in shown.values()) - room

    for title in spare:
        if lacking() > 0:
            del shown[title]
    wide = {title: width or share for title, width in shown.items() if width >= share or not width}
    scale = 1 - max(0, lacking()) / max(1, sum(wide.values()))
    shown = {title: int(width * max(scale, 0.5)) if title in wide else width for title, width in shown.items()}
    if wide and all(shown.values()):  # The one that took the rest has gone.
        shown[next(iter(wide))] = 0
    return shown


def give_way(table: QTableView, *spare: str, share: int = SHARE) -> None:
    """From now on the table fits its width, at the cost of these columns if need be."""
    header, modes = table.horizontalHeader(), QHeaderView.ResizeMode
    titles = [table.model().headerData(n, Qt.Orientation.Horizontal) for n in range(header.count())]
    widths = {
        title: header.sectionSize(n) * (header.sectionResizeMode(n) == modes.Fixed) for n, title in enumerate(titles)
    }
    shown = dict(widths)

    def fit() -> None:
        if (wanted := fitted(widths, spare, table.viewport().width(), px(share))) == shown:
            return
        shown.clear()
        shown.update(wanted)
        for index, title in enumerate(titles):
            header.setSectionHidden(index, title not in wanted)
            header.setSectionResizeMode(index, modes.Stretch if wanted.get(title) == 0 else modes.Fixed)
            if wanted.get(title):
                header.resizeSection(index, wanted[title])

    header.geometriesChanged.connect(fit)


def keep_rows(table: QTableView, rows: int = 5) -> None:
    """For a page's main table: the page scrolls, rather than leave it a slit."""
    table.setMinimumHeight(
        rows * table.verticalHeader().defaultSectionSize() + table.horizontalHeader().sizeHint().height()
    )
