import io

import pypdf
import pytest

from listbuilder import FileError, Roster, Selection
from listbuilder.intake.pdf import attach_lists, read_pdf


def pdf_with(attachments=(), lists=(), password=None):
    writer, content = pypdf.PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    attach_lists(writer, lists)
    for name, data in dict(attachments).items():
        writer.add_attachment(name, data)
    if password:
        writer.encrypt(password)
    writer.write(content)
    return content.getvalue()


def rosters(count):
    return [Roster(catalog="game", player=f"Őrs {n}", units=(Selection(id="a"),), unread=("?",)) for n in range(count)]


@pytest.mark.parametrize("count", [1, 300])
def test_the_lists_come_back_whole_and_in_order(count):
    assert read_pdf(pdf_with(lists=rosters(count)), "lists.pdf") == rosters(count)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pdf_with({}), "no army list attached"),
        (pdf_with({"invoice.xml": b"<a/>"}), "no army list attached"),
        (pdf_with(lists=rosters(1), password="secret"), "password"),
        (pdf_with({"army-list.toml": b"#" * 1_000_001}), "limit of 1 MB"),
        (pdf_with(lists=rosters(1))[:300], "damaged"),
        (pdf_with(lists=rosters(1)).replace(b'unit = "a"', b'unit = "b"'), "damaged"),
        (b"", "damaged"),
    ],
    ids=["plain", "foreign", "locked", "large", "cut short", "garbled", "empty"],
)
def test_any_other_pdf_is_refused_with_the_cause(content, message, capsys):
    with pytest.raises(FileError, match=message):
        read_pdf(content, "other.pdf")
    assert capsys.readouterr().err == ""
