"""Finds the columns of a form that hold the list and the player, or says which flag would settle it."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from listbuilder.intake.document import column_letters
from listbuilder.intake.forms import headings as topics
from listbuilder.intake.forms.cells import SAMPLE_CHARACTERS, has_many_lines
from listbuilder.intake.forms.form_sheet import FormSheet
from listbuilder.intake.forms.headings import HEADING_CHARACTERS, asks_for_list, player_rank
from listbuilder.messages import Message, all_of, either
from listbuilder.names import fold
from listbuilder.problems import FileError, file_error


class ColumnFlags(NamedTuple):
    """What the organiser typed after `--player-column` and `--list-column`."""

    player: str | None = None
    list: str | None = None


class MainColumns(NamedTuple):
    """The columns of a form that hold the list and the player."""

    list: int
    players: Sequence[int]  # There are two for a first and a last name, and none if each list names its player.


class EventHints(NamedTuple):
    """What an event knows of its players and their lists, which helps to tell the columns apart."""

    is_entrant: Callable[[str], bool]
    label_in: Callable[[str], str | None]  # This returns which of a player's lists a text speaks of.
    has_labels: bool
    has_teams: bool


def find_columns(sheet: FormSheet, name: str, flags: ColumnFlags, hints: EventHints) -> list[MainColumns]:
    """Returns the columns of each list in a row.

    It raises `FileError` if they are not clear, or if the rows may be single units instead of whole lists.
    """
    if not sheet.rows:
        message = Message("the sheet has no rows below its header")
        raise file_error("no-list", name, message, Message("download or save the spreadsheet again"))
    lists = [_chosen(sheet, name, flags.list, "--list-column")] if flags.list else _list_columns(sheet, hints)
    if not lists or (len(lists) > 1 and not (hints.has_labels or hints.has_teams)):
        raise _unclear(sheet, name, "list", lists)
    if flags.player:
        players = [[_chosen(sheet, name, flags.player, "--player-column")]] * len(lists)
    elif not (players := _team_members(sheet, lists) if hints.has_teams else []):
        players = [_player_columns(sheet, name, lists, hints.is_entrant)] * len(lists)
    found = list(map(MainColumns, lists, players))
    if len(found) > 1:
        _require_distinct_lists(sheet, name, found, hints)
    elif not flags.list and _may_be_single_units(sheet, found[0], hints.is_entrant):
        raise _unclear(sheet, name, "list", lists)
    return found


def _team_members(sheet: FormSheet, lists: Sequence[int]) -> list[list[int]]:
    """Returns the player's column for each list, if a row has several players with as many lists each."""
    ranks = {column: player_rank(sheet.heading(column)) for column in sheet.headings if column not in lists}
    members = [column for column, rank in ranks.items() if rank and rank == max(ranks.values())]
    is_one_name = any(topics.PART_OF_NAME.is_in(sheet.heading(column)) for column in members) and not all(
        topics.PLAYER.is_in(sheet.heading(column)) for column in members
    )
    if len(members) < 2 or len(lists) % len(members) or is_one_name:
        return []
    by_number = {_number_in(sheet.heading(column)): column for column in members}
    numbers = [_number_in(sheet.heading(column)) for column in lists]
    if len(by_number) == len(members) and {*numbers} == by_number.keys():  # "List 2" is Player 2's wherever it stands.
        return [[by_number[number]] for number in numbers]
    return [[members[index * len(members) // len(lists)]] for index in range(len(lists))]


def _number_in(heading: str) -> str | None:
    return next(iter(re.findall(r"\d+", heading)), None)


def _require_distinct_lists(sheet: FormSheet, name: str, found: Sequence[MainColumns], hints: EventHints) -> None:
    """Refuses two columns of one player whose headings do not name different lists, as they may be one army."""
    by_player: dict[tuple[int, ...], list[str | None]] = {}
    for columns in found:
        by_player.setdefault((*columns.players,), []).append(hints.label_in(sheet.heading(columns.list)))
    if any(len(labels) > 1 and len({*labels} - {None}) < len(labels) for labels in by_player.values()):
        shown = all_of(sheet.describe(columns.list) for columns in found)
        message = Message("it is not clear whose list, or which of their lists, is in {columns}", columns=shown)
        advice = Message("put the label of a list in each heading, or give each list a column for its player")
        raise file_error("unclear-column", name, message, advice)


def _chosen(sheet: FormSheet, name: str, typed: str, flag: str) -> int:
    """Returns the column that a flag names by its heading, its letter, or a part of its heading."""
    every = sorted({*sheet.columns, *sheet.headings})
    found = (
        [column for column, heading in sheet.headings.items() if fold(heading) == fold(typed)]
        or [column for column in every if column_letters(column) == typed.strip().upper()]
        or [column for column, heading in sheet.headings.items() if fold(typed) in fold(heading)]
    )
    if len(found) != 1:
        columns = all_of(map(sheet.describe, found or every))
        message = Message('"{typed}" does not name one column; the sheet has {columns}', typed=typed, columns=columns)
        raise file_error("unclear-column", name, message, Message("give {flag} a heading or a letter", flag=flag))
    return found[0]


def _list_columns(sheet: FormSheet, hints: EventHints) -> list[int]:
    """Returns the columns that seem to hold lists, by their headings and by what most of their cells say."""
    asking = [column for column in sheet.columns if asks_for_list(sheet.heading(column))]
    likely = sheet.columns_where_most(sheet.words.may_be_list)
    # A second column of units, whatever its heading, may be the rest of the army.
    sure = sheet.columns_where_most(sheet.words.is_surely_list) if sheet.words.knows_game else []
    labelled = [column for column in likely if hints.label_in(sheet.heading(column))]
    found = sorted({*asking} & {*likely} | {*sure, *labelled}) or likely or asking
    # A column that nobody has filled in yet still shows which player or label the others belong to.
    empty = [at for at, heading in sheet.headings.items() if at not in sheet.columns and asks_for_list(heading)]
    if hints.has_teams and _team_members(sheet, sorted({*found, *empty})):
        return sorted({*found, *empty})
    unfilled = (at for at in sheet.headings if at not in sheet.columns and hints.label_in(sheet.heading(at)))
    return sorted({*found, *unfilled})


def _player_columns(sheet: FormSheet, name: str, lists: Sequence[int], is_entrant: Callable[[str], bool]) -> list[int]:
    """Returns the player's column: one of entrants' names, or the best heading, or with no header the one of words."""
    ranks = {column: player_rank(sheet.heading(column)) for column in sheet.columns if column not in lists}
    asking = [column for column, rank in ranks.items() if rank and rank == max(ranks.values())]
    if len(asking) == 2 and all(topics.PART_OF_NAME.is_in(sheet.heading(column)) for column in asking):
        return asking
    with_entrants = [column for column in sheet.columns_where_most(is_entrant) if column not in lists]
    with_words = [column for column in sheet.columns_where_most(_has_words) if column not in lists]
    found = [column for column in asking if column in with_entrants] or with_entrants or asking
    if not found and not sheet.headings:
        found = with_words
    # Several columns will do if they agree, as when a form asks for the name that it also takes from an account.
    if len({_names_in(sheet, [column]) for column in found}) > 1 or (with_words and not found):
        raise _unclear(sheet, name, "player", found or with_words)
    return found[:1]


def _may_be_single_units(sheet: FormSheet, columns: MainColumns, is_entrant: Callable[[str], bool]) -> bool:
    """Says whether the rows may be the pieces of armies, which must not pass one by one."""
    heading, short_headings = sheet.heading(columns.list), list(filter(topics.is_short, sheet.headings.values()))
    if any(map(has_many_lines, sheet.answers(columns.list))):
        if not columns.players and len(sheet.rows) == 1:
            return not sheet.is_surely_form()
        return topics.UNIT.is_in(heading) and len(sheet.rows) > 1 and not sheet.has_senders()
    if any(map(topics.QUANTITY.is_in, short_headings)):
        return True
    if asks_for_list(heading) and not (topics.UNIT.is_in(heading) or topics.LIST_ITEM.is_in(heading)):
        has_prices = any(map(topics.TOTAL.is_in, short_headings))
        has_people = sheet.has_senders() or bool(sheet.columns_where_most(is_entrant))
        return has_prices and len(sheet.rows) > 1 and not has_people
    has_players = any(player_rank(sheet.heading(column)) > 1 for column in columns.players)
    return not has_players or len(set(_names_in(sheet, columns.players))) < len(sheet.rows)


def _names_in(sheet: FormSheet, columns: Sequence[int]) -> tuple[str, ...]:
    """Returns the name that the columns give in each row, without its letter case, accents and spaces."""
    return tuple(fold("".join(cells.get(at, "")[:HEADING_CHARACTERS] for at in columns)) for cells in sheet.cells)


def _has_words(cell: str) -> bool:
    """Says whether a cell has words and is not a time of day, which may have "AM" or a time zone."""
    return bool(re.search(r"[^\W\d_]{2}", cell[:SAMPLE_CHARACTERS])) and not re.search(r"\d[:.]\d\d", cell[:40])


def _unclear(sheet: FormSheet, name: str, role: Literal["list", "player"], candidates: Sequence[int]) -> FileError:
    """Makes the error that names the candidates for a role, or all columns if there are none."""
    columns = candidates or sheet.columns
    shown, flag, letters = either(map(sheet.describe, columns)), f"--{role}-column", column_letters(columns[-1])
    if role == "list":
        message = Message("it is not clear which column holds the list: {columns}", columns=shown)
    else:
        message = Message("it is not clear which column holds the player: {columns}", columns=shown)
    if role == "list" and len(candidates) < 2:
        advice = Message(
            "if each row is a whole list, say so with {flag} {letters}; if not, put each army on a sheet of its own, "
            "with no column for the player",
            flag=flag,
            letters=letters,
        )
    else:
        advice = Message("say which with {flag}, as in {flag} {letters}", flag=flag, letters=letters)
    return file_error("unclear-column", name, message, advice)
