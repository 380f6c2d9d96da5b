"""Reads a spreadsheet of any kind as tables. Each reader is imported when it is needed, as its library loads slowly."""

from listbuilder.intake.document import CellTable
from listbuilder.intake.kinds import kind_of


def read_tables(content: bytes, name: str) -> list[CellTable]:
    """Returns the sheets of a file whose kind is one of `kinds.SPREADSHEETS`. It raises `FileError` if it cannot.

    A sheet that holds nothing is left out. One that holds only a text box or a picture has asides and no rows.
    To read a table as one army, parse `table.text` and pass `table.all_asides()` to `with_asides`. To read it as form
    responses, take `row.texts`, and pass on `cell.all_asides()` for the row's cells and `table.asides` for the sheet.
    """
    kind = kind_of(content, name)
    if kind == "xlsx":
        from listbuilder.intake.readers.xlsx import read_xlsx as read
    elif kind == "xls":
        from listbuilder.intake.readers.xls import read_xls as read
    elif kind == "ods":
        from listbuilder.intake.readers.opendocument import read_ods as read
    else:
        from listbuilder.intake.readers.delimited import read_csv as read
    return [table for table in read(content, name) if table.rows or table.asides]
