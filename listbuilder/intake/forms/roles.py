"""Gives a role to each column of a form other than those of the list and the player."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto

from listbuilder.intake.forms import headings as topics
from listbuilder.intake.forms.cells import has_many_lines, is_mail_address
from listbuilder.intake.forms.columns import MainColumns
from listbuilder.intake.forms.form_sheet import FormSheet
from listbuilder.intake.forms.headings import Topic, is_short
from listbuilder.intake.forms.time_stamps import looks_like_time_stamp

YES_OR_NO = Topic("^(yes|no|true|false|igen|nem|kyllä|ei|да|нет)$")


class ColumnRole(Enum):
    """What a column's cells are for."""

    SENT_AT = auto()  # It has the time stamps. At most one column has this role.
    ADDRESS = auto()  # It has e-mail addresses, which tell two players of one name apart.
    CONTACT = auto()  # It has a phone number, a club or a team, which does so too.
    LABEL = auto()  # It says which of a player's lists this is, as "List 2" does.
    LIST_NAME = auto()  # It has the name or the faction of the army.
    ADMINISTRATION = auto()  # It has a serial number, a payment or the like.
    TOTAL = auto()  # It states what the list costs, or its limit.
    CHOICE = auto()  # Its question is not known, but every row has a short answer, which may be a label.
    UNKNOWN = auto()


def find_roles(
    sheet: FormSheet, mains: Sequence[MainColumns], is_event_label: Callable[[str], bool]
) -> dict[int, ColumnRole]:
    """Returns the role of each filled column other than the main ones."""
    taken = {column for main in mains for column in (main.list, *main.players)}
    others = [column for column in sheet.columns if column not in taken]
    dated = sheet.columns_where_most(looks_like_time_stamp)
    addressed = sheet.columns_where_most(is_mail_address)
    labelled = sheet.columns_where_most(_is_label)
    roles = {}
    for column in others:
        if column in dated:
            roles[column] = ColumnRole.ADMINISTRATION
        elif column in addressed:
            roles[column] = ColumnRole.ADDRESS
        elif column in labelled or _holds_labels(sheet, column, is_event_label):
            roles[column] = ColumnRole.LABEL
        else:
            roles[column] = _role_by_heading(sheet, column)

    def likelihood(column: int) -> tuple[bool, bool, bool]:
        has_clock = any(":" in cell for cell in sheet.answers(column))
        return column in dated, topics.asks_for_time_of_sending(sheet.heading(column)), has_clock

    timed = [
        column
        for column in others
        if (column in dated or _asks_for_time(sheet.heading(column)))
        and not topics.NOT_OF_SENDING.is_in(sheet.heading(column))
    ]
    if timed:
        roles[max(timed, key=likelihood)] = ColumnRole.SENT_AT
    return roles


def _role_by_heading(sheet: FormSheet, column: int) -> ColumnRole:
    """Returns the role that a column's heading gives it. One that may ask for more of the army has no known role."""
    heading, answers = sheet.heading(column), sheet.answers(column)
    is_about_list = topics.LIST.is_in(heading)
    # "Team" asks for a club, even in a game with a unit called "Mortar team".
    if topics.COMMENT.is_in(heading) or topics.MORE_ARMY.is_in(heading) or sheet.words.are_in(heading, "team"):
        return ColumnRole.UNKNOWN
    if topics.TOTAL.is_in(heading):
        return ColumnRole.TOTAL
    if is_about_list and (topics.WHICH.is_in(heading) or topics.NUMBER.is_in(heading)):
        return ColumnRole.LABEL
    if topics.ADMINISTRATION.is_in(heading) or _asks_for_time(heading):
        return ColumnRole.ADMINISTRATION
    if topics.CONTACT.is_in(heading) and not is_about_list:
        return ColumnRole.CONTACT
    if is_short(heading):
        if topics.OCCASION.is_in(heading):
            return ColumnRole.LABEL
        if topics.FACTION.is_in(heading) or (is_about_list and (topics.NAME.is_in(heading) or " " not in heading)):
            return ColumnRole.LIST_NAME
        if topics.PLAYER.is_in(heading) or topics.NAME.is_in(heading):
            return ColumnRole.CONTACT
        if topics.NUMBER.is_in(heading) and not topics.QUANTITY.is_in(heading) and len({*answers}) == len(answers):
            return ColumnRole.ADMINISTRATION
    is_choice = all(answer and is_short(answer) and not YES_OR_NO.is_in(answer) for answer in answers)
    return ColumnRole.CHOICE if is_choice else ColumnRole.UNKNOWN


def _holds_labels(sheet: FormSheet, column: int, is_event_label: Callable[[str], bool]) -> bool:
    """Says whether each answer is one of the event's labels. A count or a total may look like one by chance."""
    answers = [answer for answer in sheet.answers(column) if answer]
    is_figure = all(map(str.isdigit, answers)) and not topics.SIZE_OF_GAME.is_in(sheet.heading(column))
    return all(map(is_event_label, answers)) and not is_figure


def _asks_for_time(heading: str) -> bool:
    return topics.TIME.is_in(heading) and is_short(heading)


def _is_label(cell: str) -> bool:
    """Says whether a cell is a word for a list or a round with a number or a letter, as in "List B" or "2. lista"."""
    words = re.findall(r"[^\W\d_]+|\d+", cell[:40])
    is_named = topics.LIST.is_in(cell) or topics.OCCASION.is_in(cell)
    return is_named and len(words) == 2 and min(map(len, words)) == 1 and not has_many_lines(cell)
