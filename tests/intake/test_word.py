import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt, RGBColor

from listbuilder import FileError
from listbuilder.intake.readers.docx import read_docx
from tests.intake.documents import judged, labels, paragraph, saved, word_file, words


def row(*cells, settings=""):
    inner = "".join(f"<w:tc>{''.join(map(paragraph, cell.splitlines()))}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{settings}</w:trPr>{inner}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def bullet(text, level):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')


def line(inner):
    return f"<w:p>{inner}</w:p>"


def old_checkbox(state):
    return f"<w:r><w:fldChar><w:ffData><w:checkBox>{state}</w:checkBox></w:ffData></w:fldChar></w:r>"


def new_checkbox(state):
    return f'<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="{state}"/></w14:checkbox></w:sdtPr><w:sdtContent>{words("☒")}</w:sdtContent></w:sdt>'


BOX = f"<w:drawing><w:txbxContent>{paragraph('Jeep')}</w:txbxContent></w:drawing>"
BOTH_FORMS = f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>"
DROP_DOWN = '<w:r><w:fldChar><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="Jeep"/><w:listEntry w:val="Jet"/></w:ddList></w:ffData></w:fldChar></w:r>'


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (line(f"{words('Sni')}<w:proofErr/>{words('per')}<w:r><w:br/></w:r>{words('Jeep')}"), "Sniper\nJeep"),
        (bullet("Jeep", 0) + bullet("Machine gun", 1), "• Jeep\n  • Machine gun"),
        (paragraph("Machine gun", '<w:pStyle w:val="Felsorols2"/>'), "  • Machine gun"),
        (paragraph("Jeep") + paragraph("Machine gun", '<w:ind w:left="720"/>'), "Jeep\n    Machine gun"),
        (paragraph("Machine gun", '<w:ind w:left="708.66"/>'), "   Machine gun"),
        (paragraph("Machine gun", '<w:ind w:firstLine="720"/>'), "    Machine gun"),
        (paragraph("Jeep", '<w:ind w:left="720" w:hanging="720"/>'), "Jeep"),
        (table(row("Jeep", "Machine gun\nExtra armour", "75")), "Jeep\tMachine gun, Extra armour\t75"),
        (table(row("Jeep\nSniper", "Truck\nMortar")), "Jeep\nSniper\nTruck\nMortar"),
        (table(row("Jeep\nMachine gun", "9")), "Jeep, Machine gun\t9"),
        (table(row("a", "b", "c"), row("d", settings='<w:gridBefore w:val="1"/>')), "a\tb\tc\n\td\t"),
        (f"<w:sdt><w:sdtContent>{paragraph('Jeep')}</w:sdtContent></w:sdt>", "Jeep"),
        (line(words("Truck") + BOTH_FORMS), "Truck\nJeep"),
        (line(old_checkbox('<w:default w:val="0"/>') + old_checkbox("<w:checked/>") + words("Jeep")), "☐☑Jeep"),
        (line(new_checkbox(0) + new_checkbox(1) + words("Jeep")), "☐☑Jeep"),
        (line('<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>' + words("Jeep")), "☐Jeep"),
        (line(DROP_DOWN), "Jet"),
        (line(words("Jeep", '<w:strike w:val="0"/>')), "Jeep"),
        (line(words("Jeep", '<w:color w:val="FFFFFF"/><w:shd w:fill="203864"/>')), "Jeep"),
    ],
)
def test_the_text_is_what_a_reader_sees(body, text):
    document = read_docx(word_file(body), "a.docx")
    assert (document.text, document.all_asides()) == (text, [])


def test_headers_and_footnotes_are_read_but_not_page_numbers():
    content = word_file(paragraph("Jeep"), header=paragraph("Truck"), footer=paragraph("1"), footnotes=paragraph("2"))
    assert read_docx(content, "a.docx").text == "Truck\n\nJeep\n\n2"


def test_a_header_that_is_switched_off_is_hidden_text():
    body = paragraph("Jeep") + '<w:sectPr><w:headerReference w:type="first" r:id="header"/></w:sectPr>'
    document = read_docx(word_file(body, header=paragraph("Truck")), "a.docx")
    assert (document.text.strip(), labels(document.all_asides())) == ("Jeep", ["(hidden text) Truck"])


def test_a_checkbox_for_a_bullet_is_kept():
    numbering = '<w:abstractNum w:abstractNumId="7"><w:lvl w:ilvl="0"><w:lvlText w:val="☐"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    assert read_docx(word_file(bullet("Jeep", 0), numbering=numbering), "a.docx").text == "• ☐ Jeep"


@pytest.mark.parametrize(
    ("aside", "verdict", "said"),
    [
        (line("<w:del><w:r><w:delText>Jet</w:delText></w:r></w:del>"), "legal", "(tracked deletion) Jet"),
        (table(row("Jet", settings="<w:del/>")), "legal", "(tracked deletion) Jet"),
        (line("<w:r><w:drawing><a:blip/></w:drawing></w:r>"), "legal", "(a picture)"),
        (line("<w:r><w:pict><v:line/></w:pict></w:r>"), "legal", "(a picture)"),
        (line('<w:r><w:pict><v:textpath string="Jet"/></w:pict></w:r>'), "legal", "(a picture) Jet"),
        (line(f"<m:oMath>{words('Jet')}</m:oMath>"), "legal", "(a part that is not read: oMath) Jet"),
        (line(words("Jet", "<w:vanish/>")), "illegal", "(hidden text) Jet"),
        (line(words("Jet", '<w:color w:val="FEFEFE"/>')), "illegal", "(hidden text) Jet"),
        (line(words("Jet", '<w:color w:val="000000" w:themeColor="background1"/>')), "illegal", "(hidden text) Jet"),
        (line(words("Jet", '<w:highlight w:val="black"/>')), "illegal", "(hidden text) Jet"),
        (line(words("Jet", '<w:sz w:val="2"/>')), "illegal", "(hidden text) Jet"),
        (table(row("Jet", settings='<w:trHeight w:val="20" w:hRule="exact"/>')), "illegal", "(hidden text) Jet"),
        (line(words("Jet", "<w:strike/>")), "illegal", "(struck-out text) Jet"),
        (line(words("Jet", "<w:dstrike/>")), "illegal", "(struck-out text) Jet"),
        (
            table(f'<w:tr><w:tc><w:tcPr><w:vMerge w:val="restart"/></w:tcPr>{paragraph("Infantry")}</w:tc></w:tr>'),
            "illegal",
            "(cell merged over several rows) Infantry",
        ),
        (line("<w:r><w:object/></w:r>"), "illegal", "(an embedded sheet"),
    ],
)
def test_what_is_not_plain_text_is_reported_and_not_counted(aside, verdict, said):
    *outcome, problems = judged(word_file(line(f"<w:ins>{words('Sniper')}</w:ins>") + aside), "a.docx")
    assert outcome == [verdict, 10]
    assert said in problems


@pytest.mark.parametrize("kind", [WD_STYLE_TYPE.PARAGRAPH, WD_STYLE_TYPE.CHARACTER, WD_STYLE_TYPE.TABLE])
@pytest.mark.parametrize(("setting", "value"), [("strike", True), ("hidden", True), ("size", Pt(1))])
def test_a_mark_is_inherited_through_styles(kind, setting, value):
    file = docx.Document()
    parent, child = (file.styles.add_style(name, kind) for name in ("Parent", "Child"))
    child.base_style = parent
    setattr(parent.font, setting, value)
    file.add_paragraph("Sniper")
    if kind == WD_STYLE_TYPE.TABLE:
        file.add_table(1, 1, child).cell(0, 0).text = "Jet"
    elif kind == WD_STYLE_TYPE.PARAGRAPH:
        file.add_paragraph("Jet", child)
    else:
        file.add_paragraph().add_run("Jet", child)
    *outcome, problems = judged(saved(file), "a.docx")
    assert outcome == ["illegal", 10]
    assert "text) Jet" in problems


def test_a_styled_table_keeps_its_columns_and_its_white_headings():
    file = docx.Document()
    grid = file.add_table(3, 3, "Medium Shading 1 Accent 1")
    for cell, text in zip(grid.rows[0].cells, ("Unit", "Name", "Qty"), strict=True):
        cell.paragraphs[0].add_run(text).font.color.rgb = RGBColor(255, 255, 255)
    grid.cell(1, 0).merge(grid.cell(1, 1)).text = "Jeep"
    grid.cell(1, 2).text, grid.cell(2, 0).text = "4", "Truck"
    file.add_paragraph("Machine gun", "List Bullet 2")
    document = read_docx(saved(file), "a.docx")
    assert (document.text, document.all_asides()) == ("Unit\tName\tQty\nJeep\t\t4\nTruck\t\t\n  • Machine gun", [])


def test_a_number_merged_under_two_headings_is_reported():
    file = docx.Document()
    grid = file.add_table(2, 3)
    for cell, text in zip((*grid.rows[0].cells, grid.cell(1, 0)), ("Unit", "Size", "Qty", "Veterans"), strict=True):
        cell.text = text
    grid.cell(1, 1).merge(grid.cell(1, 2)).text = "5"
    assert labels(read_docx(saved(file), "a.docx").all_asides()) == ["(number merged over several columns) 5"]


def test_a_comment_is_quoted():
    file = docx.Document()
    file.add_comment(file.add_paragraph("Sniper").runs, "and a Jet")
    assert judged(saved(file), "a.docx") == ("legal", 10, 'this line was skipped: "(comment) and a Jet"')


def test_a_document_of_only_a_picture_says_so():
    with pytest.raises(FileError, match="a picture"):
        judged(word_file(line("<w:r><w:drawing><a:blip/></w:drawing></w:r>")), "a.docx")
