import io

import pypdf
import pytest
from pypdf.annotations import FreeText, Line, Link

from listbuilder import FileError, Roster, Selection
from listbuilder.intake.pdf import attach_to_pdf, read_pdf
from tests.intake.documents import RULES, checked, judged, type_on
from tests.support import ROOT


def pdf_with(attachments=(), lists=(), password=None):
    writer, content = pypdf.PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    attach_to_pdf(writer, lists)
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


def rewritten(content, change):
    writer, output = pypdf.PdfWriter(clone_from=io.BytesIO(content)), io.BytesIO()
    change(writer)
    writer.write(output)
    return output.getvalue()


def printout(has_checksums=True):
    """The first release wrote no checksums of the pages."""
    content = pdf_with(lists=[Roster(catalog="army-men-combat", units=(Selection(id="sniper"),))])
    return content if has_checksums else content.replace(b"/PageChecksums", b"/SomethingElse")


@pytest.mark.parametrize("has_checksums", [True, False])
@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            lambda pdf: pdf.add_annotation(0, FreeText(text="+ Jet", rect=(0, 0, 9, 9))),
            "(a note or mark on page 1) + Jet",
        ),
        (lambda pdf: pdf.add_annotation(0, Line((0, 0), (9, 9), (0, 0, 9, 9))), "(a note or mark on page 1)"),
        (lambda pdf: type_on(pdf.pages[0], (0, "+ Jet")), "(added to the PDF after printing) + Jet"),
        (lambda pdf: type_on(pdf.add_blank_page(), (0, "+ Jet")), "(added to the PDF after printing) + Jet"),
        (lambda pdf: pdf.add_attachment("more.txt", b"Jet"), "(a part that is not read: more.txt)"),
    ],
)
def test_an_addition_to_our_own_pdf_is_quoted(has_checksums, change, said):
    content = rewritten(printout(has_checksums), change)
    assert judged(content, "a.pdf") == ("legal", 10, f'this line was skipped: "{said}"')


@pytest.mark.parametrize("has_checksums", [True, False])
def test_a_pdf_that_was_only_saved_again_is_not_remarked_on(has_checksums):
    content = rewritten(printout(has_checksums), lambda pdf: pdf.add_annotation(0, Link(rect=(0, 0, 9, 9), url="x")))
    assert judged(content, "a.pdf") == ("legal", 10, "")


def test_a_typed_list_in_another_programs_pdf_is_read_and_needs_a_look(run):
    lines = (5, "2x Sniper"), (5, "Jeep"), (25, "Machine gun")
    content = rewritten(pdf_with(), lambda pdf: type_on(pdf.pages[0], *lines))
    (item,) = checked(run, {"a.pdf": content}, *RULES)["lists"]
    assert (item["verdict"], item["totals"]["points"], item["needs_look"]) == ("legal", 70, True)


def test_the_text_of_a_long_pdf_is_not_searched():
    with pytest.raises(FileError, match="limit of 50 pages"):
        read_pdf(rewritten(pdf_with(), lambda pdf: [pdf.add_blank_page() for _ in range(50)]), "a.pdf")


def test_a_real_printout_is_not_remarked_on():
    content = (ROOT / "examples/garden-cup/submissions/blue-column.pdf").read_bytes()
    assert judged(content, "a.pdf") == ("legal", 300, "")
