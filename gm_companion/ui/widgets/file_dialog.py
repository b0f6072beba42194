"""Qt's file dialog, made to suit the theme and the size of text."""

from PySide6.QtCore import QSize, QSortFilterProxyModel, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QSplitter,
    QToolButton,
    QTreeView,
)

from gm_companion.litter import LITTER
from gm_companion.ui.theme.style import RED_NIGHT, colours, px

# Qt's icons are of one size, and blue and white.
_SIGNS = {"backButton": "←", "forwardButton": "→", "toParentButton": "↑", "newFolderButton": "+"}
_NAME, _SIZE, _TYPE, _DATE = range(4)


class _WithoutLitter(QSortFilterProxyModel):
    """Each system hides only its own."""

    def __init__(self, dialog: QFileDialog) -> None:
        super().__init__(dialog)
        self.setFilterRegularExpression(f"^(?!{LITTER}$)")

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sourceModel().sort(column, order)  # That puts folders first, and knows sizes and dates.


def _hide_litter(dialog: QFileDialog) -> None:
    folder = dialog.directory()
    dialog.setProxyModel(_WithoutLitter(dialog))
    dialog.setDirectory(folder)


def dress(dialog: QFileDialog) -> None:
    _hide_litter(dialog)
    dialog.resize(px(640), px(420))
    dialog.setViewMode(QFileDialog.ViewMode.Detail)
    for tool in dialog.findChildren(QToolButton, options=Qt.FindChildOption.FindDirectChildrenOnly):
        tool.setIcon(QIcon())
        tool.setText(_SIGNS.get(tool.objectName(), ""))
        tool.setVisible(bool(tool.text()))
    if name_box := dialog.findChild(QLineEdit, "fileNameEdit"):
        name_box.setAccessibleName("File name")
    for splitter in dialog.findChildren(QSplitter):
        splitter.setSizes([px(100), px(400)])
    if listing := dialog.findChild(QTreeView, "treeView"):
        header = listing.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(_DATE, px(140))
        header.setSectionHidden(_TYPE, True)
        for column in (_SIZE, _DATE):
            header.setSectionHidden(column, px(100) > 160)
    if colours() is RED_NIGHT:
        for view in dialog.findChildren(QAbstractItemView):
            view.setIconSize(QSize(0, 0))
        for box in dialog.findChildren(QComboBox):
            box.setIconSize(QSize(0, 0))
