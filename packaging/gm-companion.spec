# One spec for Linux, Windows and macOS. packaging/build.py runs it, and adds the notices.
import re
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

UNUSED_MODULES = [
    *(f"PySide6.Qt{part}" for part in ("Qml", "Quick", "Pdf", "Test", "Network", "UiTools", "DBus")),
    *("tkinter", "unittest", "doctest", "setuptools", "pkg_resources", "pytest", "mypy", "ssl", "_ssl", "_hashlib"),
    *("PIL", "scipy", "matplotlib", "pandas", "lxml", "pygments", "IPython", "OpenGL", "readline", "curses", "sqlite3"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter", "numpy.f2py", "numpy.testing", "yaml"),
]
# What Qt's hooks bring that the app never loads.
UNUSED_FILES = re.compile(
    r"Qt6?(Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs|Test|WlShell)|opengl32sw|pyqtgraph/examples"
    r"|/translations/|plugins/(egldeviceintegrations|generic|tls|networkinformation|platformthemes/libqgtk3)"
    r"|plugins/platforms/libq(eglfs|linuxfb|minimal|vnc|vkkhrdisplay)|virtualkeyboard"
    r"|plugins/imageformats/(lib)?q(icns|pdf|tga|wbmp)"
)
# Any Linux desktop has the rest, and its own copies match its drivers, fonts and sound server.
CARRIED_FROM_LINUX = re.compile(
    r"lib(python|xcb-(cursor|icccm|image|keysyms|render-util|util)|ffi|bz2|lzma|uuid|z\.so|expat|mpdec)"
)


def wanted(entry):
    name, source = entry[0].replace("\\", "/"), entry[1]
    from_system = sys.platform == "linux" and source.startswith(("/usr/lib", "/lib")) and "python3" not in source
    return not UNUSED_FILES.search(name) and not (from_system and not CARRIED_FROM_LINUX.match(name))


# These are imported by name, or from compiled code, where PyInstaller can't see it.
compiled_tomli = [file.name.partition(".")[0] for file in metadata.files("tomli") if "__mypyc" in file.name]
found = Analysis(
    [str(ROOT / "packaging" / "frozen.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "gm_companion/_resources"), (str(ROOT / "docs"), "gm_companion/_resources/docs")],
    hiddenimports=[*collect_submodules("gm_companion"), *collect_submodules("wakepy"), *compiled_tomli, "_cffi_backend"],
    excludes=UNUSED_MODULES,
)
binaries, datas = (list(filter(wanted, entries)) for entries in (found.binaries, found.datas))
archive = PYZ(found.pure)
icon = str(Path(workpath).parent / "icon.png")


def program(name, console):
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# Only Windows tells the two kinds of program apart: one for double-clicking, and one for `run`.
programs = [program("GM Companion", False)] if sys.platform != "linux" else []
programs += [program("gm-companion", True)] if sys.platform != "darwin" else []
folder = COLLECT(*programs, binaries, datas, name="GM Companion")
if sys.platform == "darwin":
    BUNDLE(folder, name="GM Companion.app", icon=icon, bundle_identifier="app.gm-companion")
