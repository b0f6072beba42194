"""The words for a journal page's date."""

from datetime import date


def day_title(day: date) -> str:
    """`Saturday 1 May 2027`."""
    return f"{day:%A} {day.day} {day:%B %Y}"


def short_date(day: date) -> str:
    """`1 May 2027`."""
    return f"{day.day} {day:%b %Y}"
