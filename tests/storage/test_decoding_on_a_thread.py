import subprocess
import sys
from pathlib import Path

from gm_companion.storage.pictures.folder import keep_picture
from tests.drawing import drawn

# Qt has one lock for all its picture formats. The window takes it as it paints, and keeps hold of Python's meanwhile.
BOTH_AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader
from gm_companion.storage.pictures.pixels import stored_image

folder, file = Path(sys.argv[1]), sys.argv[2]
sys.setswitchinterval(0.0001)
with ThreadPoolExecutor(1) as decoder:
    images = [decoder.submit(stored_image, folder, file, QSize(8, 8)) for _ in range(200)]
    while not images[-1].done():
        QImageReader.imageFormat(str(folder / file))
assert all(image.result() is not None for image in images)
"""


def test_decoding_never_waits_for_python_while_it_holds_qt_s_lock(tmp_path):
    file = keep_picture(tmp_path, Path(drawn("mill.png")).read_bytes(), "png")
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", BOTH_AT_ONCE, tmp_path, file], cwd=root, timeout=60)
    assert done.returncode == 0
