import datetime
import io
import struct

import openpyxl
import pytest
import xlsxwriter
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Color, Font, PatternFill

from listbuilder import FileError
from listbuilder.intake.tables import read_tables
from tests.intake.documents import edited, labels, saved

ROWS = [["Unit", "Qty"], ["Sniper", 1], ["Jet", 2]]
TEXT = "Unit\tQty\nSniper\t1\nJet\t2"


def read(content, name):
    tables = read_tables(content, name)
    return "\n".join(table.text for table in tables), [
        label for table in tables for label in labels(table.all_asides())
    ]


def xlsx(change=None):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    if change:
        change(book.active)
    return saved(book)


def xls(style="", change=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Army", cell_overwrite_ok=True)
    for number, row in enumerate(ROWS):
        for column, value in enumerate(row):
            sheet.write(number, column, value, xlwt.easyxf(style if number == 2 else ""))
    if change:
        change(sheet)
    return saved(book)


def setting(place, **values):
    return lambda sheet: [setattr(sheet[place], key, value) for key, value in values.items()]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (xlsx(), "a.xlsx"),
        (xlsx(), "a.xls"),
        (xlsx(setting("A1", font=Font(color=Color(theme=0)), fill=PatternFill("solid", Color(theme=4)))), "a.xlsx"),
        (xlsx(setting("XFD1048576", font=Font(bold=True))), "a.xlsx"),
        (xls(), "a.xls"),
        (xls("font: colour white; pattern: pattern solid, fore_colour dark_blue"), "a.xlsx"),
        (b"Unit;Qty\r\nSniper;1\r\nJet;2\r\n", "a.csv"),
        (TEXT.encode(), "a.xls"),
    ],
    ids=range(8),
)
def test_every_kind_of_spreadsheet_gives_the_same_table(content, name):
    assert read(content, name) == (TEXT, [])


@pytest.mark.parametrize(
    ("change", "label"),
    [
        (setting("A3", font=Font(strike=True)), "(struck-out text) Jet"),
        (setting("A3", value=CellRichText(TextBlock(InlineFont(strike=True), "Jet"), " ")), "(struck-out text) Jet"),
        (setting("A3", font=Font(color="FFFFFF")), "(hidden text) Jet"),
        (setting("A3", font=Font(color=Color(theme=1, tint=0.99))), "(hidden text) Jet"),
        (setting("A3", fill=PatternFill("solid", "000000")), "(hidden text) Jet"),
        (setting("A3", font=Font(size=1)), "(hidden text) Jet"),
        (setting("A3", number_format=";;;"), "(hidden text) Jet"),
        (lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True), "(hidden text) Jet 2"),
        (lambda sheet: setattr(sheet.row_dimensions[3], "height", 1), "(hidden text) Jet 2"),
        (lambda sheet: sheet.column_dimensions.group("A", "B", hidden=True), "(hidden text) Jet 2"),
    ],
)
def test_marked_cells_of_an_xlsx_are_left_out_and_quoted(change, label):
    text, asides = read(xlsx(change), "a.xlsx")
    assert "Jet" not in text
    assert label in asides


@pytest.mark.parametrize(
    ("style", "change", "label"),
    [
        ("font: struck_out on", None, "(struck-out text) Jet 2"),
        ("font: colour white", None, "(hidden text) Jet 2"),
        ("font: height 20", None, "(hidden text) Jet 2"),
        ("", lambda sheet: setattr(sheet.row(2), "hidden", True), "(hidden text) Jet 2"),
        ("", lambda sheet: setattr(sheet.col(0), "hidden", True), "(hidden text) Jet"),
        ("", lambda sheet: setattr(sheet, "visibility", 1), "(hidden text) Jet 2"),
        (
            "",
            lambda sheet: sheet.write_rich_text(2, 0, ["Jeep ", ("Jet", xlwt.easyfont("struck_out on"))]),
            "(struck-out text) Jet",
        ),
    ],
)
def test_marked_cells_of_an_xls_are_left_out_and_quoted(style, change, label):
    text, asides = read(xls(style, change), "a.xls")
    assert "Jet" not in text
    assert label in asides


def test_a_hidden_sheet_is_hidden_text():
    def add_sheet(sheet):
        other = sheet.parent.create_sheet("More")
        other["A1"], other.sheet_state = "Truck", "veryHidden"

    assert read(xlsx(add_sheet), "a.xlsx") == (f"{TEXT}\n", ["(hidden text) Truck"])


@pytest.mark.parametrize(
    ("change", "label"),
    [
        (setting("D9", comment=Comment("and a Truck", "Aino")), "(comment) and a Truck"),
        (lambda sheet: sheet.merge_cells("B2:B3"), "(cell merged over several rows) 1"),
        (lambda sheet: setattr(sheet.oddFooter.center, "text", "Truck"), "(page header or footer) Truck"),
        (
            lambda sheet: sheet.conditional_formatting.add("A3", FormulaRule(["B3>1"], font=Font(strike=True))),
            "(cells that a conditional format may strike out or hide) A3",
        ),
    ],
)
def test_what_stands_beside_the_cells_is_quoted(change, label):
    assert read(xlsx(change), "a.xlsx")[1] == [label]


def test_a_text_box_and_a_button_are_reported_on_a_sheet_with_no_cells():
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet()
        sheet.insert_textbox("B2", "Jet\nTruck")
        sheet.insert_button("B9", {"caption": "Mortar"})
    assert read(output.getvalue(), "a.xlsx") == ("", ["(text box) Jet Truck", "(a checkbox or other control) Mortar"])


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (2.5, "0", "2.5"),
        (3, '0"x"', "3x"),
        (10, '#,##0.00 "pts"', "10 pts"),
        (False, "General", "☐"),
        ("=B2*2", "General", "=B2*2"),
        (datetime.datetime(2030, 2, 1, 9), "d/m/yy h:mm", "2030-02-01 09:00:00"),
    ],
)
def test_a_value_is_read_with_the_words_of_its_format(value, number_format, text):
    (table,) = read_tables(xlsx(setting("B3", value=value, number_format=number_format)), "a.xlsx")
    assert table.rows[2].texts == {0: "Jet", 1: text}


def test_a_value_that_a_merged_cell_covers_is_remarked_on():
    merged = '</sheetData><mergeCells><mergeCell ref="A3:B3"/></mergeCells>'
    assert read(edited(xlsx(), "xl/worksheets/sheet1.xml", "</sheetData>", merged), "a.xlsx")[1] == ["(hidden text) B3"]


def test_two_values_in_one_place_are_refused():
    with pytest.raises(FileError, match="damaged"):
        read(edited(xlsx(), "xl/worksheets/sheet1.xml", 'r="A3"', 'r="A2"'), "a.xlsx")


def small_xls(last_sector):
    """Returns a workbook in short sectors, as those under 4 kB are. `last_sector` follows its data; -2 is the end."""
    book = xlwt.Workbook()
    book.add_sheet("Army").write(0, 0, "Sniper")
    content = bytearray(saved(book))
    (table_at,), (directory_at,) = (struct.unpack_from("<i", content, at) for at in (76, 48))
    new_sector, root = len(content) // 512 - 1, 512 * (directory_at + 1)
    struct.pack_into("<ii", content, 60, new_sector, 1)  # The table of short sectors is added at the end.
    struct.pack_into("<i", content, 512 * (table_at + 1) + 4 * new_sector, -2)
    struct.pack_into("<ii", content, root + 116, 0, 4096)
    struct.pack_into("<ii", content, root + 128 + 116, 0, 63 * 64)
    return bytes(content) + struct.pack("<128i", *range(1, 63), last_sector, *[-1] * 65)


def test_an_old_workbook_whose_sectors_lead_round_in_a_circle_is_refused():
    assert read(small_xls(-2), "a.xls") == ("Sniper", [])
    with pytest.raises(FileError, match="damaged"):
        read(small_xls(5), "a.xls")
