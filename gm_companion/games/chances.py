"""Chances in words."""


def percent(chance: float, places: int = 1) -> str:
    """Never rounds something possible to 0%, or something uncertain to 100%."""
    step, shown = 10.0**-places, 100 * chance
    if 1e-9 < shown < step:
        return f"<{step:.{places}f}%"
    if 1e-9 < 100 - shown < step:
        return f">{100 - step:.{places}f}%"
    return f"{max(0.0, shown):.{places}f}%"
