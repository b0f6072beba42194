"""Build the self-contained app for this system, and its archive, in dist/: `python packaging/build.py`.

Run it with a Python that has the project and its `build` extra: pip install ".[build]"
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from notices import write_notices

from gm_companion import __version__

ROOT = Path(__file__).resolve().parent.parent
HERE = ROOT / "packaging"
WORK = ROOT / "build"
DIST = ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "gm-companion.svg"


def draw_icon() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QGuiApplication, QIcon

    app = QGuiApplication([])
    WORK.mkdir(exist_ok=True)
    QIcon(str(ICON)).pixmap(512, 512).save(str(WORK / "icon.png"))
    app.shutdown()


def build() -> Path:
    draw_icon()
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", str(WORK), "--distpath", str(DIST)]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "gm-companion.spec"], check=True)
    folder = DIST / "GM Companion"
    if sys.platform == "darwin":  # The bundle holds everything, and the notices go beside it.
        shutil.rmtree(folder)
        folder.mkdir()
        (DIST / "GM Companion.app").rename(folder / "GM Companion.app")
    elif sys.platform == "linux":
        for extra in (ICON, HERE / "gm-companion.desktop", HERE / "add-to-menu.sh"):
            shutil.copy(extra, folder)
        # Python may come with 25 MB of debugging symbols. Stripping numpy's libraries as well would break them.
        subprocess.run(["strip", *folder.glob("_internal/libpython*"), *folder.glob("_internal/python3*/*/*.so")])
    shutil.copy(HERE / "READ ME.txt", folder)
    write_notices(folder)
    return folder


if __name__ == "__main__":
    app_folder = build()
    size = sum(path.stat().st_size for path in app_folder.rglob("*") if path.is_file() and not path.is_symlink())
    name = DIST / f"gm-companion-{__version__}-{platform.system()}-{platform.machine()}".lower()
    archive = shutil.make_archive(str(name), "zip" if sys.platform == "win32" else "gztar", DIST, app_folder.name)
    print(f"{app_folder}: {size / 1e6:.0f} MB. {archive}: {os.path.getsize(archive) / 1e6:.0f} MB.")
