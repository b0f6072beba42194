"""The `gm-companion` command."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from gm_companion import __version__
from gm_companion.rules.refusal import Refusal
from gm_companion.session.errors import tell, unexpected

REFUSED, CANNOT_OPEN = 1, 2


def _instant(text: str) -> int:
    from gm_companion.campaign.moment import to_milliseconds

    try:
        when = datetime.fromisoformat(text)
        if 1971 <= when.year <= 8000:
            return to_milliseconds(when)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"“{text}” is not a local time such as 2027-05-01T14:00:00")


def _parser(verb: str) -> argparse.ArgumentParser:
    if verb == "run":
        parser = argparse.ArgumentParser("gm-companion run", description="Run commands, one a line. Try: help")
        parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.toml")
        parser.add_argument("script", type=Path, nargs="?", metavar="SCRIPT", help="standard input if left out")
        parser.add_argument("--new", action="store_true", help="create the campaign first")
        parser.add_argument("--json", action="store_true", help="one JSON object for each command")
        parser.add_argument("--keep-going", action="store_true", help="carry on after a refused command")
        parser.add_argument(
            "--rehearse", type=_instant, metavar="INSTANT", help="start at this local time; only `wait` moves it"
        )
    elif verb == "recover":
        parser = argparse.ArgumentParser(
            "gm-companion recover",
            description="Make a new file from the latest backup and the journal of a campaign that won't open.",
        )
        parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.toml")
    elif verb == "new":
        parser = argparse.ArgumentParser("gm-companion new", description="Create an empty campaign.")
        parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.toml")
    else:
        parser = argparse.ArgumentParser(
            "gm-companion",
            usage="%(prog)s [CAMPAIGN.toml]\n       %(prog)s new CAMPAIGN.toml\n"
            "       %(prog)s run CAMPAIGN.toml [SCRIPT]\n       %(prog)s recover CAMPAIGN.toml",
            description="Open the window, create a campaign, or run commands on one. `run --help` gives its flags.",
        )
        parser.add_argument("campaign", type=Path, nargs="?", metavar="CAMPAIGN.toml", help="the last one if left out")
        parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console that can't show a name mustn't stop the command.
    verb = words.pop(0) if words[:1] in (["run"], ["new"], ["recover"]) else ""
    options = _parser(verb).parse_intermixed_args(words)
    gc.disable()  # Starting makes many objects and no garbage. Whatever is started turns it on again.
    try:
        if verb == "run":
            return _run(options)
        if verb:
            print(_create(options.campaign) if verb == "new" else _recover(options.campaign))
            return 0
        return _open_window(options.campaign)
    except Refusal as refusal:
        tell([refusal.message, *(f"  Try: {offer.line}" for offer in refusal.offers)])
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again on its way out.
        return REFUSED
    except Exception as error:
        tell([unexpected(error)])
    finally:
        gc.enable()
    return CANNOT_OPEN


def _create(path: Path, *, practice: bool = False) -> str:
    from gm_companion.storage.store import create_campaign, title_for

    create_campaign(path, title_for(path, practice=practice))
    return f"Created {path}."


def _recover(path: Path) -> str:
    from gm_companion.session.clocks import SystemClock
    from gm_companion.storage.rescue import recover_from_backup

    return recover_from_backup(path, SystemClock().wall())[1]


def _run(options: argparse.Namespace) -> int:
    from gm_companion.session.clocks import DrivenClock, SystemClock
    from gm_companion.session.script import run_script, script_lines, standard_input
    from gm_companion.session.session import Session

    rehearsing = options.rehearse is not None
    lines = standard_input() if options.script in (None, Path("-")) else script_lines(options.script)
    if options.new:
        _create(options.campaign, practice=rehearsing)
    clock = DrivenClock(options.rehearse) if rehearsing else SystemClock()
    with Session(options.campaign, clock) as session:
        gc.set_threshold(50_000)
        gc.enable()
        if rehearsing and not session.campaign.title.practice:
            raise Refusal(f"{options.campaign} is a real campaign. --rehearse works only on one that was made with it.")
        accepted = run_script(session, lines, as_json=options.json, keep_going=options.keep_going)
    tell([*session.notices(), *filter(None, [session.trouble])])
    return 0 if accepted else REFUSED


def _open_window(path: Path | None) -> int:
    from gm_companion.ui.system.libraries import explain_missing

    if missing := explain_missing():
        raise Refusal(missing)
    from gm_companion.ui.launch import launch

    gc.enable()
    return launch(path)
