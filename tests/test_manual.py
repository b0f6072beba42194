import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs").glob("*.md"))


def links(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    return {target.partition("#")[0] for target in re.findall(r"\]\(([^):]+)\)", prose)} - {""}


def test_the_contents_list_every_page():
    assert links(ROOT / "docs" / "README.md") == {page.name for page in PAGES} - {"README.md"}


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [target for target in links(page) if not (page.parent / target).exists()] == []
