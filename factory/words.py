"""Wording that messages and tables share."""

from typing import Any

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def counted(number: int, noun: str) -> str:
    """Such as `1 puzzle` or `2,000 puzzles`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration_text(seconds: float) -> str:
    """Such as `4.2s`, `42s`, `4m12s` or `4h12m`."""
    if seconds < 10:
        return f"{seconds:.1f}s"
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}h{minutes:02}m"
    return f"{minutes}m{seconds:02}s" if minutes else f"{seconds}s"


def csv_field(value: Any) -> Any:
    """A value for a CSV file, where a spreadsheet would run text that looks like a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    return " ".join(value) if isinstance(value, list) else value
