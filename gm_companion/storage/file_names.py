"""Names that every system takes for a file. Windows' rules hold everywhere, since files travel on sticks."""

import re

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
# With any ending: `con.csv` is the console.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³])(?= *(\.|$))", re.IGNORECASE)


def fault_in_name(name: str) -> str:
    """Why some system would refuse it, or make another file of it. Empty if none would."""
    if found := _FORBIDDEN.search(name):
        character = f"“{found[0]}”" if found[0].isprintable() else "a control character"
        return f"Windows doesn't allow {character} in one"
    if found := _DEVICE.match(name):
        return f"Windows keeps “{found[0]}” for a device"
    if name.endswith((".", " ")):
        return "Windows drops a dot or a space from the end of one"
    return ""


def portable_name(name: str) -> str:
    """The nearest that has no fault."""
    if not fault_in_name(name):
        return name
    allowed = " ".join(_FORBIDDEN.sub(" ", name).split()).rstrip(". ")
    stem, dot, ending = allowed.rpartition(".") if "." in allowed else (allowed, "", "")
    mended = f"{stem.rstrip() or 'Untitled'}{dot}{ending}"
    if device := _DEVICE.match(mended):
        return f"{device[0]}_{mended[device.end() :]}"
    return mended
