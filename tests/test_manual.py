import re
from pathlib import Path

import pytest

from gm_companion.features.reference.manual import anchor_of
from gm_companion.ui.tabs.help.manual import pages

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def links(page):
    """Each as the file that it leads to, and its anchor."""
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    targets = [target.partition("#") for target in re.findall(r"\]\(([^):]+)\)", prose)]
    return [(page.parent / (name or page.name), anchor) for name, _, anchor in targets]


def anchors(page):
    return {anchor_of(heading) for heading in re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)}


def test_the_contents_list_every_page():
    assert set(pages()) == {page.name for page in PAGES} - {"README.md"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [f"{file.name}#{anchor}" for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_every_screenshot_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert set((DOCS / "screenshots").iterdir()) - shown == set()
