"""Puts the rows of a form in the order in which they were sent, since the sheet may have been sorted afterwards."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

DateOrder = Literal["DMY", "MDY"]

STAMP_CHARACTERS = 100
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([-./]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)\b")
_CLOCK = re.compile(r"\d[:.]\d\d(?!\d)")
_DOTTED_CLOCK = re.compile(r"(?<=\s)(\d\d?)\.(\d\d)\.(\d\d)\b")  # Finnish writes 9.05.30.
_SERIAL_NUMBER = re.compile(r"[0-9]{5,13}(?:[.,][0-9]+)?")  # Excel counts days, and some forms count seconds.


class TimeStamp(NamedTuple):
    """The time stamp of one row, with the orders of day and month that its whole column allows."""

    text: str
    date_orders: Sequence[DateOrder]


def looks_like_time_stamp(cell: str) -> bool:
    """Says, without parsing it, whether a cell is one short line with a year and a day, or with a whole date."""
    if len(cell) > STAMP_CHARACTERS or "\n" in cell.strip() or "@" in cell:
        return False
    has_year = re.search(r"\b20\d\d\b", cell) and len(re.findall(r"\d+", cell)) > 1
    return bool(has_year or _DAY_AND_MONTH.match(cell.strip()))


def possible_date_orders(column: Iterable[str]) -> list[DateOrder]:
    """Settles day and month for a whole column. A number above 12 is a day, and a date with dots has its day first."""
    shown: set[DateOrder] = set()
    for date in filter(None, map(_DAY_AND_MONTH.search, column)):
        if int(date[3]) > 12:
            shown.add("MDY")
        elif int(date[1]) > 12 or date[2] == ".":
            shown.add("DMY")
    return sorted(shown) or ["DMY", "MDY"]


def order_of_sending(stamps: Sequence[TimeStamp]) -> tuple[list[int], bool]:
    """Returns the indexes of the stamps from earliest to latest, and whether it is sure which one is the latest.

    Where the stamps leave the order open, they stay in the order given.
    """
    as_given = list(range(len(stamps)))
    orders = []
    is_tied = False
    for date_order in stamps[0].date_orders:
        moments = _moments([stamp.text for stamp in stamps], date_order)
        if moments is None:
            return as_given, False
        orders.append(sorted(as_given, key=moments.__getitem__))
        is_tied = is_tied or moments.count(max(moments)) > 1
    order = as_given if as_given in orders else orders[0]
    # Two rows of one minute are taken as they stand, but a whole day is too long for that.
    is_same_day = is_tied and not _CLOCK.search(_DAY_AND_MONTH.sub("", stamps[order[-1]].text))
    return order, not is_same_day and all(other[-1] == order[-1] for other in orders)


def _moments(texts: Sequence[str], date_order: DateOrder) -> list[float] | None:
    """Returns a number for each stamp that grows with time, or None if one of them cannot be read."""
    if all(map(_SERIAL_NUMBER.fullmatch, texts)):
        return [float(text.replace(",", ".")) for text in texts]
    moments = []
    for text in texts:
        try:
            moment = _parser(date_order).get_date_data(_DOTTED_CLOCK.sub(r"\1:\2:\3", text)).date_obj
        except (ValueError, OverflowError):
            return None
        if moment is None:
            return None
        moments.append(moment.timestamp())
    return moments


@cache
def _parser(date_order: DateOrder) -> "DateDataParser":
    """Returns a parser that takes only whole dates, so that it fills in nothing from today's."""
    from dateparser.date import DateDataParser  # It loads slowly, and is needed only when a player sent two rows.

    return DateDataParser(
        languages=["en", "hu", "fi", "ru"],
        settings={
            "DATE_ORDER": date_order,
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "TIMEZONE": "UTC",
            "RETURN_AS_TIMEZONE_AWARE": True,
        },
    )
