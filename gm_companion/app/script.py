"""`gm-companion run`: commands a line at a time, and a reply to each."""

import json
import sys
from collections.abc import Iterable
from typing import Any

from gm_companion.app.errors import unexpected
from gm_companion.app.session import Session
from gm_companion.commands.interpreter import is_blank
from gm_companion.rules.refusal import Offer, Refusal


def reply_to(session: Session, line: str) -> dict[str, Any]:
    try:
        outcome = session.run(line)
    except Refusal as refusal:
        return {"ok": False, "message": refusal.message, "data": {}, "offers": _listed(refusal.offers)}
    except Exception as error:
        return {"ok": False, "message": unexpected(error, f"running “{line}”"), "data": {}, "offers": []}
    entry = f"e{outcome.entry}" if outcome.kind in ("entry", "clock") else None
    return {"ok": True, "message": outcome.message, "data": outcome.data or {}, "entry": entry}


def _listed(offers: Iterable[Offer]) -> list[dict[str, str]]:
    return [{"label": offer.label, "command": offer.line} for offer in offers]


def run_script(session: Session, lines: Iterable[str], *, as_json: bool, keep_going: bool) -> bool:
    """Says whether every command was accepted."""
    all_accepted = True
    tell(session.notices())
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        reply = reply_to(session, line.strip())
        if as_json:
            print(json.dumps(reply), flush=True)
        elif reply["ok"]:
            print(reply["message"], flush=True)
        else:
            tell([f"Line {number}: {reply['message']}", *(f"  Try: {each['command']}" for each in reply["offers"])])
        tell(session.notices())
        all_accepted &= reply["ok"]
        if not reply["ok"] and not keep_going:
            break
    return all_accepted


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr, flush=True)
