"""How a table's columns give way when large text leaves too little room for them all."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from gm_companion.ui.theme.style import px

SHARE = 90  # The least that a column with no width of its own is worth showing in.
_MODES = QHeaderView.ResizeMode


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
    for title in wide:
        shown[title] = int(shown[title] * max(scale, 0.5))
    if wide and all(shown.values()):  # The one that took the rest has gone.
        shown[next(iter(wide))] = 0
    return shown


class Fitter(QObject):
    def __init__(self, table: QTableView, spare: Sequence[str], share: int) -> None:
        super().__init__(table)
        self._table = table
        self._spare = spare
        self._share = share
        self._widths: dict[str, int] = {}
        header = table.horizontalHeader()
        for index in range(header.count()):
            title = table.model().headerData(index, Qt.Orientation.Horizontal)
            is_fixed = header.sectionResizeMode(index) == _MODES.Fixed
            self._widths[title] = header.sectionSize(index) if is_fixed else 0
        self._shown = self._widths

    def set_width(self, title: str, width: int) -> None:
        """What a column would like, in pixels."""
        self._widths = {**self._widths, title: width}
        self._fit()

    def eventFilter(self, table: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        """Room is left for a scroll bar, so that no column comes and goes with the number of rows."""
        table = self._table
        room = table.width() - table.verticalScrollBar().sizeHint().width() - 2
        shown = fitted(self._widths, self._spare, room, self._share)
        if shown == self._shown:
            return
        self._shown = shown
        header = table.horizontalHeader()
        for index, title in enumerate(self._widths):
            header.setSectionHidden(index, title not in shown)
            mode = _MODES.Stretch if shown.get(title) == 0 else _MODES.Fixed
            header.setSectionResizeMode(index, mode)
            if shown.get(title):
                header.resizeSection(index, shown[title])


def give_way(table: QTableView, *spare: str, share: int = SHARE) -> Fitter:
    """From now on the table fits its width, at the cost of these columns if need be."""
    fitter = Fitter(table, spare, px(share))
    table.installEventFilter(fitter)
    return fitter


def keep_rows(table: QTableView, rows: int = 5) -> None:
    """For a page's main table: the page scrolls, rather than leave it a slit."""
    table.setMinimumHeight(
        rows * table.verticalHeader().defaultSectionSize() + table.horizontalHeader().sizeHint().height()
    )
