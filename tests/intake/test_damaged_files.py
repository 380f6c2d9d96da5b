"""Damages a sound file of each kind at random, in its bytes or in the XML that it packs.

Each result must be a verdict or a clear problem, and no list may pass unmarked without a unit that its file still holds.
A seed settles the whole input. To try many more, set LISTBUILDER_FUZZ to a range of seeds, such as 0-5000.
"""

import copy
import io
import os
import zipfile
from functools import cache
from random import Random

import docx
import odfdo
import openpyxl
import pypdf
import pytest
import xlwt
from lxml import etree
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill

from listbuilder import load_catalog
from listbuilder.events.intake import Intake
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.intake.pdf import attach_to_pdf
from tests.intake.documents import mail, saved, typed_pdf, zipped

SEEDS = range(*map(int, os.environ.get("LISTBUILDER_FUZZ", "0-40").split("-")))
UNITS = ("Sniper", "Mortar", "Jeep", "Helicopter")
TOTAL = 180
ROWS = [("Unit", "Qty"), *((unit, 1) for unit in UNITS)]
VALUES = (
    "",
    "0",
    "1",
    "-1",
    "2",
    "1.5",
    "1e999",
    "nan",
    "9" * 30,
    "²",
    "true",
    "none",
    "A1",
    "A3",
    "B2:A1",
    "A:A",
    "x",
)
SIGNS = b'\0\1\xff\n",=<>/&:;- '
PAGE = """<html><head><style>p {{ margin-left: 0pt; color: #222 }} @media print {{ li {{ font: 10pt serif }} }}</style></head>
<body><p style="font-size: 11pt; opacity: 1">{}</p><ul><li><b>{}</b></li></ul>
<table><tr><td colspan="1" bgcolor="white">{}</td></tr><tr><td rowspan="1">{}</td></tr></table></body></html>"""


def word_document():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = UNITS[0]
    document.add_paragraph(UNITS[1], "List Bullet").runs[0].font.size = docx.shared.Pt(11)
    table = document.add_table(2, 2, "Light Grid")
    for row, unit in enumerate(UNITS[2:]):
        table.cell(row, 0).text = unit
    return saved(document)


def workbook():
    book = openpyxl.Workbook()
    sheet = book.active
    for row in ROWS:
        sheet.append(row)
    sheet["A1"].font, sheet["A1"].fill = Font(color="FFFFFF"), PatternFill("solid", "003300")
    sheet["B2"].number_format = "0;-0"
    sheet.merge_cells("D8:E9")
    sheet.column_dimensions["A"].width = sheet.row_dimensions[2].height = 20
    sheet.conditional_formatting.add("B2:B5", CellIsRule("greaterThan", ["3"], font=Font(color="FF0000")))
    return saved(book)


def old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Army")
    for row, cells in enumerate(ROWS):
        for column, value in enumerate(cells):
            sheet.write(row, column, value)
    return saved(book)


def writer_document():
    document = odfdo.Document("text")
    document.body.clear()
    table = odfdo.Table("Army")
    table.set_values([[unit] for unit in UNITS[2:]])
    for element in (odfdo.Paragraph(UNITS[0]), odfdo.List([UNITS[1]]), table):
        document.body.append(element)
    return saved(document)


def calc_workbook():
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    table = odfdo.Table("Army")
    table.set_values(ROWS)
    document.body.append(table)
    return saved(document)


def printout():
    writer, content = pypdf.PdfWriter(clone_from=io.BytesIO(typed_pdf(UNITS))), io.BytesIO()
    attach_to_pdf(writer, [settings().parse("\n".join(UNITS), "army.txt")])
    writer.write(content)
    return content.getvalue()


SOUND = {
    "docx": word_document,
    "xlsx": workbook,
    "odt": writer_document,
    "ods": calc_workbook,
    "xls": old_workbook,
    "html": lambda: PAGE.format(*UNITS).encode(),
    "eml": lambda: mail("\n".join(UNITS), PAGE.format(*UNITS), cte="8bit"),
    "csv": lambda: ('Time,Player,List\n1/2/2030 9:00,Aino,"' + "\n".join(UNITS) + '"\n').encode(),
    "pdf": lambda: typed_pdf(UNITS),
    "printout.pdf": printout,
    "attached.eml": lambda: mail(files={"army.docx": sound("docx")}),
    "zip": lambda: zipped({"é/a.txt": "\n".join(UNITS)}),
}


@cache
def sound(kind):
    return SOUND[kind]()


def with_damaged_bytes(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 3)):
        # Much of an .xls file is padding, so most changes go where something stands.
        at = chance.choice(
            [at for at in chance.choices(range(len(content)), k=20) if content[at] not in (0, 255)] or [0]
        )
        content[at] = chance.choice(SIGNS + chance.randbytes(6))
    return bytes(content)


def with_damaged_xml(content, chance):
    """Changes attributes, and renames, moves or repeats elements. All of the text stays in the file."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with_units = [name for name in parts if b"Jeep" in parts[name] or "/sheet" in name]
    part = chance.choice(chance.choice([with_units, [name for name in parts if parts[name].startswith(b"<")]]))
    root = etree.fromstring(parts[part])
    nodes = list(root.iter("*"))[:300]
    for _ in range(chance.randint(1, 3)):
        node, other = chance.choice(nodes), chance.choice(nodes)
        action = chance.choice(["set", "set", "unset", "rename", "move", "repeat"])
        if action == "set" and node.attrib:
            node.set(chance.choice(node.keys()), chance.choice([*VALUES, *other.values()]))
        elif action == "unset" and node.attrib:
            del node.attrib[chance.choice(node.keys())]
        elif action == "rename":
            node.tag = other.tag
        elif action == "move" and node not in (other, *other.iterancestors()):
            other.append(node)
        elif action == "repeat" and node is not root:
            node.addnext(copy.deepcopy(node))
    return zipped(parts | {part: etree.tostring(root)})


@cache
def settings():
    return CheckSettings(load_catalog("army-men-combat"), 300)


def unmarked_totals(content, kind):
    """Returns the total of each list that passes with no need of a look."""
    submissions = list(Intake(settings()).submissions_in(content, f"army.{kind}"))
    assert submissions
    assert not [each.message for one in submissions for each in one.problems if "fault of its own" in each.message]
    return [each.total for each in submissions if each.passes and not each.needs_look]


@pytest.mark.parametrize("kind", SOUND)
def test_the_sound_files_pass(kind):
    assert unmarked_totals(sound(kind), kind) == ([] if kind == "pdf" else [TOTAL])  # A typed PDF always needs a look.


@pytest.mark.parametrize("kind", ["docx", "xlsx", "odt", "ods"])
def test_damaged_xml_loses_no_unit(kind):
    for seed in SEEDS:
        totals = unmarked_totals(with_damaged_xml(sound(kind), Random(seed)), kind)
        assert all(total >= TOTAL for total in totals), seed


@pytest.mark.parametrize("kind", SOUND)
def test_damaged_bytes_lose_no_unit(kind):
    for seed in SEEDS:
        totals = unmarked_totals(with_damaged_bytes(sound(kind), Random(seed)), kind)
        # These kinds have no checksum, and damage can turn a unit into a part of a tag or a record that nothing shows.
        assert kind in ("html", "eml", "xls") or all(total >= TOTAL for total in totals), seed


@pytest.mark.parametrize("kind", [kind for kind in SOUND if kind != "html"])  # A browser, too, shows half a page.
def test_a_file_that_was_cut_short_loses_no_unit(kind):
    content = sound(kind)
    for seed in SEEDS:
        totals = unmarked_totals(content[: Random(seed).randrange(len(content))], kind)
        assert all(total >= TOTAL for total in totals), seed
