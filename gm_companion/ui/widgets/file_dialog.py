"""Qt's file dialog, made to suit the theme and the size of text."""

from PySide6.QtCore import QSize, Qt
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

from gm_companion.ui.theme.style import RED_NIGHT, colours, px

# Qt's icons are of one size, and blue and white.
_SIGNS = {"backButton": "←", "forwardButton": "→", "toParentButton": "↑", "newFolderButton": "+"}
_NAME, _SIZE, _TYPE, _DATE = range(4)


def dress(dialog: QFileDialog) -> None:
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
