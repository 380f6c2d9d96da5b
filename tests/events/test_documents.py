import pytest

from listbuilder.intake.docx import read_document
from tests.events.senders import RULES, document, outcomes, paragraph, words, write


def row(*cells, settings=""):
    inner = "".join(f"<w:tc>{''.join(map(paragraph, cell.splitlines()))}</w:tc>" for cell in cells)
    return f"<w:tbl><w:tr><w:trPr>{settings}</w:trPr>{inner}</w:tr></w:tbl>"


def bullet(text, level):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')


BOX = f"<w:txbxContent>{paragraph('Jeep')}</w:txbxContent>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f"<w:p>{words('Sni')}<w:proofErr/>{words('per')}<w:r><w:br/></w:r>{words('Jeep')}</w:p>", "Sniper\nJeep"),
        (bullet("Jeep", 0) + bullet("Machine gun", 1), "- Jeep\n  - Machine gun"),
        (paragraph("Jeep") + paragraph("Machine gun", '<w:ind w:left="720"/>'), "Jeep\n    Machine gun"),
        (row("Jeep", "Machine gun\nExtra armour", "75"), "Jeep\tMachine gun, Extra armour\t75"),
        (row("Jeep\nSniper", "Truck\nMortar"), "Jeep\nSniper\nTruck\nMortar"),
        (f"<w:sdt><w:sdtContent>{paragraph('Jeep')}</w:sdtContent></w:sdt>", "Jeep"),
        (
            f"<w:p>{words('Truck')}<w:r><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></w:r></w:p>",
            "Truck\nJeep",
        ),
    ],
)
def test_the_text_is_what_a_reader_sees(body, text):
    assert read_document(document(body), "a.docx").text == text


def test_headers_and_footnotes_are_read_but_not_page_numbers():
    content = document(paragraph("Jeep"), header=paragraph("Truck"), footer=paragraph("1"), footnotes=paragraph("Jet"))
    assert read_document(content, "a.docx").text == "Truck\n\nJeep\n\nJet"


@pytest.mark.parametrize(
    ("aside", "verdict", "said"),
    [
        ("<w:p><w:del><w:r><w:delText>Jet</w:delText></w:r></w:del></w:p>", "legal", "(tracked deletion) Jet"),
        (row("Jet", settings="<w:del/>"), "legal", "(tracked deletion) Jet"),
        ("<w:p><w:r><w:drawing><a:blip/></w:drawing></w:r></w:p>", "legal", "(a picture)"),
        (f"<w:p>{words('Jet', '<w:vanish/>')}</w:p>", "illegal", "(hidden text) Jet"),
        (f"<w:p>{words('Jet', '<w:strike/>')}</w:p>", "illegal", "(struck-out text) Jet"),
        (
            f'<w:tbl><w:tr><w:tc><w:tcPr><w:vMerge w:val="restart"/></w:tcPr>{paragraph("Infantry")}</w:tc></w:tr></w:tbl>',
            "illegal",
            "(cell merged over several rows) Infantry",
        ),
        ("<w:p><w:r><w:object/></w:r></w:p>", "illegal", "(an embedded sheet"),
    ],
)
def test_what_is_not_plain_text_is_reported(check, aside, verdict, said):
    result = check(write("a.docx", document(f"<w:p><w:ins>{words('Sniper')}</w:ins></w:p>{aside}")), *RULES)
    assert outcomes(result) == {"a.docx": (verdict, 10)}
    assert said in result.json["lists"][0]["problems"][0]["message"]
    assert result.json["lists"][0]["needs_look"]
