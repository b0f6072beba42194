import subprocess
import sys

TWO_THREADS = """
import sys, threading
from PySide6 import QtCore, QtGui, QtWidgets
from gm_companion.ui.widgets.chart_loader import make_qt_classes

def use_every_class():
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)

list(make_qt_classes())
sys.setswitchinterval(1e-5)
loader = threading.Thread(target=use_every_class)
loader.start()
use_every_class()
loader.join()
"""


def test_once_qt_s_classes_are_made_two_threads_can_use_them_without_a_crash():
    assert subprocess.run([sys.executable, "-c", TWO_THREADS], timeout=120).returncode == 0
