"""The style of every control, with a theme's colours and the text's sizes to fill in.

Qt's own parts are restyled too: Fusion's arrows don't grow with the text, and it edges everything with white.
"""

STYLE_SHEET = """
QLabel[role="heading"] {{ font-weight: bold; color: {muted}; }}
QLabel[role="title"] {{ font-weight: bold; font-size: {title}px; }}
QLabel[tone="muted"] {{ color: {muted}; }}
QLabel[tone="danger"] {{ color: {danger}; }}
QLabel[tone="warning"] {{ color: {warning}; }}
QLabel[tone="good"] {{ color: {good}; }}
QPushButton {{ background: {raised}; border: 1px solid {line}; border-radius: 4px; padding: 4px 8px; }}
QPushButton:hover {{ background: {selected}; }}
QPushButton:checked, QPushButton:pressed, QPushButton[tone="primary"] {{ background: {accent}; color: {base}; }}
QPushButton[tone="danger"] {{ background: {danger}; color: {base}; font-weight: bold; }}
QPushButton[tone="warning"] {{ background: {warning_wash}; color: {warning}; border-color: {warning}; }}
QPushButton:focus {{ border: 2px solid {text}; padding: 3px 7px; outline: none; }}
QPushButton[role="compact"], QPushButton[role="compact"]:focus {{ padding: 2px; }}
QPushButton:disabled {{ background: {window}; color: {faint}; border: 1px dashed {line}; }}
QPushButton[role="page"] {{
  background: none; color: {text}; border: none; border-bottom: 3px solid transparent; border-radius: 0;
  padding: 4px 8px 3px;
}}
QPushButton[role="page"]:checked {{ color: {accent}; background: {selected}; border-bottom-color: {accent}; }}
QPushButton[role="page"]:hover {{ background: {selected}; }}
QPushButton[role="page"]:focus {{ background: {accent}; color: {base}; }}
QPushButton::menu-indicator {{
  image: url("{glyphs}/down.svg"); width: {arrow}px; height: {arrow}px; subcontrol-position: center right; left: -4px;
}}
QLineEdit, QTableView, QListView, QTreeView, QTextEdit, QPlainTextEdit {{ border: 1px solid {line}; }}
QLineEdit, QComboBox, QSpinBox, QTextEdit, QPlainTextEdit {{
  selection-background-color: {accent}; selection-color: {base};
}}
QTableView:focus, QPlainTextEdit:focus {{ border: 1px solid {accent}; background: {raised}; }}
Rows:focus {{ background: {base}; }}
QLineEdit, QComboBox, QSpinBox {{ border: 1px solid {line}; padding: 2px; border-radius: 3px; background: {base}; }}
QComboBox {{ padding: 3px 2px 3px 4px; combobox-popup: 0; }}
QComboBox:!editable {{ background: {raised}; }}
QLineEdit:focus, QSpinBox:focus {{ border: 2px solid {accent}; padding: 1px; }}
QComboBox:focus {{ border: 2px solid {accent}; padding: 2px 1px 2px 3px; }}
QComboBox[tone="warning"] {{ background: {warning_wash}; border: 2px solid {warning}; padding: 2px 1px 2px 3px; }}
QComboBox:disabled, QSpinBox:disabled {{ background: {window}; color: {faint}; border: 1px dashed {line}; }}
QComboBox QLineEdit, QComboBox QLineEdit:focus,
QSpinBox QLineEdit, QSpinBox QLineEdit:focus {{ border: none; padding: 0; background: transparent; }}
QComboBox::drop-down, QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: {handle}px; }}
QSpinBox::up-button:hover, QSpinBox::down-button:hover {{ background: {selected}; }}
QComboBox::down-arrow, QSpinBox::down-arrow, QHeaderView::down-arrow {{
  image: url("{glyphs}/down.svg"); width: {arrow}px; height: {arrow}px;
}}
QSpinBox::up-arrow, QHeaderView::up-arrow {{ image: url("{glyphs}/up.svg"); width: {arrow}px; height: {arrow}px; }}
QComboBox QListView {{ background: {base}; selection-background-color: {selected}; selection-color: {text}; }}
QComboBox QListView::item {{ padding: 3px 2px; }}
QComboBox QListView::item:selected {{ background: {selected}; color: {text}; }}
QCheckBox::indicator {{ width: {box}px; height: {box}px; border: 1px solid {muted}; background: {base}; }}
QCheckBox::indicator:checked {{ background: {accent}; border: 1px solid {text}; image: url("{glyphs}/tick.svg"); }}
QCheckBox::indicator:disabled {{ border: 1px dashed {line}; }}
QCheckBox:focus {{ background: {selected}; }}
QHeaderView::section {{
  background: {raised}; color: {muted}; border: none; border-bottom: 1px solid {line}; padding: 0 0 0 4px;
}}
QScrollBar {{ background: {window}; border: none; }}
QScrollBar:vertical {{ width: {bar}px; }}
QScrollBar:horizontal {{ height: {bar}px; }}
QScrollBar::handle {{ background: {line}; border-radius: 4px; margin: 2px; min-height: 24px; min-width: 8px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar:disabled {{ background: {base}; }}
QScrollBar::handle:disabled {{ background: none; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page, QSplitter::handle {{ background: none; }}
QToolButton {{ background: {raised}; border: 1px solid {line}; border-radius: 4px; padding: 2px 6px; }}
QLineEdit QToolButton {{ background: none; border: none; padding: 0; }}
QLineEdit {{ lineedit-clear-button-icon: url("{glyphs}/clear.svg"); }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QSizeGrip {{ image: none; }}
QMenuBar {{ background: {window}; }}
QMenuBar::item:selected, QMenu::item:selected {{ background: {selected}; color: {text}; }}
QMenu {{ background: {base}; border: 1px solid {line}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 3px 6px; }}
QProgressBar {{ background: {base}; border: 1px solid {line}; text-align: center; }}
QProgressBar::chunk {{ background: {selected}; border-bottom: 3px solid {accent}; }}
QTabWidget::pane {{ border: 1px solid {line}; top: -1px; }}
QTabBar::tab {{ padding: 5px {tab}px; border: 1px solid transparent; border-top-width: 3px; }}
QTabBar::tab:hover, QTabBar::tab:focus {{ background: {selected}; }}
QTabBar::tab:selected {{ color: {accent}; border-color: {line}; border-top-color: {accent}; }}
QTabBar[role="page"]::tab {{ padding: 4px 8px 3px; border: none; border-bottom: 3px solid transparent; }}
QTabBar[role="page"]::tab:selected {{ background: {selected}; border-bottom-color: {accent}; }}
QTabBar[role="page"]::tab:selected:focus {{ background: {accent}; color: {base}; }}
QFrame[role="card"] {{ background: {base}; border: 1px solid {line}; border-radius: 4px; }}
QFrame[role="card"][tone="danger"] {{ background: {danger_wash}; border: 2px solid {danger}; }}
QFrame[role="card"][tone="warning"] {{ background: {warning_wash}; border: 2px solid {warning}; }}
QToolTip {{ background: {base}; color: {text}; border: 1px solid {line}; }}
"""
