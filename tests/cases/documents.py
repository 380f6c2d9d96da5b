"""Builds the files of submissions.toml that are not text."""

import io

import pypdf
from pypdf.annotations import FreeText

from listbuilder import Roster, Selection
from listbuilder.intake.pdf import attach_to_pdf
from tests.events.senders import workbook
from tests.intake.documents import paragraph, word_file

_ARMY = [["Unit", "Qty"], ["Veterans (10)", 3], ["Jeep", 1]]


def _merged_across():
    def cell(text, span=1):
        return f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/></w:tcPr>{paragraph(text)}</w:tc>'

    rows = [
        map(cell, ["Unit", "Name", "Qty"]),
        map(cell, ["Jeep", "Betty", "1"]),
        [cell("Veterans (10)", 2), cell("4")],
    ]
    return word_file("<w:tbl>" + "".join(f"<w:tr>{''.join(row)}</w:tr>" for row in rows) + "</w:tbl>")


def _group_with_members(settings):
    members = paragraph("Sniper", settings) + paragraph("Light flamethrower", settings)
    return word_file(paragraph("Mud and Blood") + paragraph("Group") + members + paragraph("Heavy machine gun"))


def _struck_row():
    return workbook(
        {"A": _ARMY},
        lambda book, sheet: sheet.write_row(3, 0, ["Mortar", 1], book.add_format({"font_strikeout": True})),
    )


def _text_box():
    return workbook(
        {"A": _ARMY, "Vehicles": []}, lambda book, first, second: second.insert_textbox(0, 0, "Bomber\nTruck")
    )


def _annotated_pdf():
    writer, output = pypdf.PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    attach_to_pdf(writer, [Roster(catalog="army-men-combat", units=(Selection(id="jeep"),))])
    writer.add_annotation(0, FreeText(text="+ Bomber", rect=(0, 0, 50, 20)))
    writer.write(output)
    return output.getvalue()


BUILDERS = {
    "merged-across.docx": _merged_across,
    "decimal-indent.docx": lambda: _group_with_members('<w:ind w:left="708.6614173228347"/>'),
    "hungarian-bullet.docx": lambda: _group_with_members('<w:pStyle w:val="Felsorols"/>'),
    "struck.xlsx": _struck_row,
    "text-box.xlsx": _text_box,
    "annotated.pdf": _annotated_pdf,
}
