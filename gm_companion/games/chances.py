"""Chances in words."""


def percent(chance: float, places: int = 1) -> str:
    """Only a chance of exactly 0 reads as 0%, and only one of exactly 1 as 100%."""
    step = 10.0**-places
    shown = 100 * chance
    if chance > 0 and shown < step:
        return f"<{step:.{places}f}%"
    if chance < 1 and 100 - shown < step:
        return f">{100 - step:.{places}f}%"
    return f"{shown:.{places}f}%"
