"""Reads the time stamps of a form's rows and of e-mails, and puts them in the order of sending."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

DateOrder = Literal["DMY", "MDY"]

STAMP_CHARACTERS = 100
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([-./]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)\b")
_CLOCK = re.compile(r"\d[:.]\d\d(?!\d)")
_DOTTED_CLOCK = re.compile(r"(?<=\s)(\d\d?)\.(\d\d)\.(\d\d)\b")  # Finnish writes 9.05.30.
_SERIAL_NUMBER = re.compile(r"[0-9]{5,13}(?:[.,][0-9]+)?")  # Excel counts days, and some forms count seconds.
_EXCELS_FIRST_DAY = datetime(1899, 12, 30)
_MOST_DAYS, _MOST_SECONDS = 10**6, 10**11  # A larger number counts in the next smaller unit.
_YEAR_FIRST = r"^\d{4}\. ?\d\d?\. ?\d\d?"
_WEEKDAY_AFTER_DATE = re.compile(r"(?<=\d\.), \w{1,3},")  # Gmail writes "2030. máj. 3., P, 9:05" in Hungarian.
_IN_FIGURES = re.compile(
    r"(\d{4}|\d\d?)[-./] ?(\d\d?)[-./] ?(\d{4}|\d\d?)\.?"
    r"(?:,? (?:klo )?(\d\d?:\d\d)(:\d\d)?(?: ?([AP]M))?(?: (?:GMT|UTC)([+-])(\d\d?)(:\d\d)?)?)?"
)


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
    is_same_day = is_tied and not has_clock(stamps[order[-1]])
    return order, not is_same_day and all(other[-1] == order[-1] for other in orders)


def possible_times(stamp: TimeStamp) -> list[datetime]:
    """Returns each time that a stamp may mean, and none if it cannot be read. It need not have a zone."""
    return [time for date_order in stamp.date_orders if (time := _time(stamp.text, date_order))]


def has_clock(stamp: TimeStamp) -> bool:
    """Says whether a stamp gives the time of day."""
    return bool(_CLOCK.search(re.sub(_YEAR_FIRST, "", _DAY_AND_MONTH.sub("", stamp.text))))


def _moments(texts: Sequence[str], date_order: DateOrder) -> list[float] | None:
    """Returns a number for each stamp that grows with time, or None if one of them cannot be read."""
    times = [time for text in texts if (time := _time(text, date_order))]
    return [time.replace(tzinfo=time.tzinfo or UTC).timestamp() for time in times] if len(times) == len(texts) else None


@lru_cache(maxsize=4096)
def _time(text: str, date_order: DateOrder) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        if _SERIAL_NUMBER.fullmatch(text):
            number = float(text.replace(",", "."))
            if number < _MOST_DAYS:
                return _EXCELS_FIRST_DAY + timedelta(days=number)
            return datetime.fromtimestamp(number if number < _MOST_SECONDS else number / 1000, UTC)
        with suppress(ValueError):
            return datetime.fromisoformat(text)
        text = _DOTTED_CLOCK.sub(r"\1:\2:\3", _WEEKDAY_AFTER_DATE.sub(" ", text))
        order: DateOrder | Literal["YMD"] = "YMD" if re.match(r"\d{4}", text) else date_order
        with suppress(ValueError):
            return _time_in_figures(text, order)
        with suppress(ImportError):  # dateparser does not run in a browser, where such a stamp counts as unreadable.
            return _parser(order).get_date_data(text).date_obj
    return None


def _time_in_figures(text: str, order: str) -> datetime:
    """Reads a stamp as most forms write it, such as `5/3/2030 9:05:30 PM GMT+2`, or raises `ValueError`."""
    if not (parts := _IN_FIGURES.fullmatch(" ".join(text.split()))):
        raise ValueError(text)
    *date, clock, seconds, half, sign, zone_hours, zone_minutes = parts.groups("")
    zone = f"{sign}{zone_hours:0>2}{zone_minutes or ':00'}" if sign else ""
    layout = " ".join({"Y": "%Y", "M": "%m", "D": "%d"}[letter] for letter in order)
    layout += (" %I:%M:%S%p" if half else " %H:%M:%S") + ("%z" if zone else "")
    return datetime.strptime(f"{' '.join(date)} {clock or '0:00'}{seconds or ':00'}{half}{zone}", layout)


@cache
def _parser(date_order: DateOrder | Literal["YMD"]) -> "DateDataParser":
    """Returns a parser that takes only whole dates, so that it fills in nothing from today's."""
    from dateparser.date import DateDataParser  # It loads slowly, and most checks need no time stamp.

    return DateDataParser(
        languages=["en", "hu", "fi", "ru"],
        settings={"DATE_ORDER": date_order, "PARSERS": ["absolute-time"], "STRICT_PARSING": True},
    )
