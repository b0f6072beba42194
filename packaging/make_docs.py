"""Write what is generated: the Commands page, and the manual's screenshots. Run it with the project's own Python."""

import argparse
from pathlib import Path

from screenshots import event_day, other_pages
from screenshots.stage import take

from gm_companion.features.reference.manual import as_markdown

DOCS = Path(__file__).resolve().parent.parent / "docs"
SHOTS = {shot.__name__.replace("_", "-"): shot for shot in (*event_day.SHOTS, *other_pages.SHOTS)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"retake only these, of: {', '.join(SHOTS)}")
    parser.add_argument("--no-screenshots", action="store_true", help="write only the Commands page")
    asked = parser.parse_args()
    if unknown := [name for name in asked.names if name not in SHOTS]:
        parser.error(f"there is no screenshot called {', '.join(unknown)}")
    if not asked.names:
        (DOCS / "commands.md").write_text(as_markdown(), "utf-8", newline="\n")
    if not asked.no_screenshots:
        take({DOCS / "screenshots" / f"{name}.png": SHOTS[name] for name in asked.names or SHOTS})


if __name__ == "__main__":
    main()
