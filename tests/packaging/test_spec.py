"""What the built app leaves out must be what it never uses."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def from_spec(name):
    """The rest of the spec runs only under PyInstaller."""
    spec = ast.parse((ROOT / "packaging" / "gm-companion.spec").read_text("utf-8"))
    (value,) = (each.value for each in spec.body if isinstance(each, ast.Assign) and ast.unparse(each.targets) == name)
    return eval(ast.unparse(value), {"re": re})


@pytest.mark.parametrize("kind", ["jpeg", "webp", "gif", "tiff", "svg"])
@pytest.mark.parametrize("file", ["libq{}.so", "q{}.dll", "libq{}.dylib"])
def test_it_can_read_every_kind_of_picture(kind, file):
    assert not from_spec("UNUSED_FILES").search(f"PySide6/Qt/plugins/imageformats/{file.format(kind)}")


def test_the_source_imports_no_module_that_is_left_out():
    names = "|".join(map(re.escape, from_spec("UNUSED_MODULES")))
    an_import = re.compile(rf"^\s*(?:from|import) (?:{names})\b", re.MULTILINE)
    files = (ROOT / "gm_companion").rglob("*.py")
    assert [file for file in files if an_import.search(file.read_text("utf-8"))] == []
