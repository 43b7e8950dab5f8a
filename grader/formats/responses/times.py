"""The times at which attempts were handed in, read only well enough to put them in order."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from dateutil import parser

from grader.formats.responses.months import in_english
from grader.formats.responses.options import DateOrder

_DAY_AND_MONTH = re.compile(
    r"(?<![\d:./-])(?P<first>\d\d?)(?P<sign>[-/.]) ?(?P<second>\d\d?)(?P=sign) ?\d{2,4}(?!\d)"
)
# Moodle writes "14:05 PM" in Dutch and in Brazil's Portuguese.
_PM_ON_A_24_HOUR_CLOCK = re.compile(r"(?<![\d:])(?P<clock>(1[3-9]|2[0-3])(:\d\d){1,2}) PM\b", re.I)
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")
_SERIAL_OF_1970 = 25_569
_NO_DATE = datetime(2000, 1, 1)


def possible_orders(cells: Iterable[str]) -> list[DateOrder]:
    """One date such as 14/9/2026 settles the whole column. So do dots, which nobody writes month first."""
    dates = []
    for cell in set(cells):
        if date := _DAY_AND_MONTH.search(cell):
            dates.append(date)
    day_first = any(int(date["first"]) > 12 for date in dates)
    month_first = any(int(date["second"]) > 12 for date in dates)
    if day_first != month_first:
        return [DateOrder.DAY_FIRST if day_first else DateOrder.MONTH_FIRST]
    if all(date["sign"] == "." for date in dates):
        return [DateOrder.DAY_FIRST]
    return [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]


def read_time(cell: str, order: DateOrder) -> float | None:
    """Seconds since 1970, or None for what is not a time."""
    if _SERIAL.fullmatch(cell):  # A spreadsheet's count of days.
        return (float(cell.replace(",", ".")) - _SERIAL_OF_1970) * 86_400
    if re.fullmatch(r"\d{10}(\d{3})?", cell):  # Unix time, in seconds or milliseconds.
        return float(cell[:10])
    text = in_english(" ".join(cell[:100].split())).replace("−", "-")
    text = re.sub(r"(?:GMT|UTC)(?=[-+])", "", text)  # dateutil reads GMT+2 as POSIX does, two hours behind.
    text = _PM_ON_A_24_HOUR_CLOCK.sub(r"\g<clock>", text)
    text = re.sub(r"(?<= )\d\d?(\.\d\d){1,2}$", lambda clock: clock[0].replace(".", ":"), text)  # 9.05
    # With `dayfirst`, dateutil would turn 2026-09-01 round too.
    day_first = order is DateOrder.DAY_FIRST and bool(_DAY_AND_MONTH.search(text))
    try:
        time = parser.parse(text, default=_NO_DATE, dayfirst=day_first, tzinfos=lambda _, offset: offset)
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    except (ValueError, ArithmeticError):
        return None
