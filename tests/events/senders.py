"""Files as players and their programs send them."""

import csv
import io
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pypdf
import xlsxwriter
from PIL import Image

RULES = ("--catalog", "army-men-combat", "--limit", "300")
JPEG = b"\xff\xd8\xff\xe0\0\x10JFIF\0"


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def toml_list(player=None, snipers=1, more="", catalog="army-men-combat"):
    """It costs 10 for each sniper, and is legal with up to three."""
    named = f'player = "{player}"\n' if player else ""
    return f'catalog = "{catalog}"\nlimit = 300\n{named}{more}\n[[units]]\nunit = "sniper"\ncount = {snipers}\n'


def event(more="", name="event.toml"):
    return write(name, f'name = "Cup"\ncatalog = "army-men-combat"\nlimit = 300\n{more}\n')


def zipped(files, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def as_csv(rows, separator=","):
    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerows(rows)
    return output.getvalue()


def workbook(sheets, then=None):
    """Each sheet is a list of rows. `then` may do more to the XlsxWriter workbook."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if then:
            then(book, *book.worksheets())
    return output.getvalue()


def picture():
    output = io.BytesIO()
    Image.new("RGB", (40, 40)).save(output, "PNG")
    return {"image_data": output}


def outcomes(result):
    """The verdict of each source, with its total or the code of what made it unreadable."""
    return {
        item["source"].replace("\\", "/"): (item["verdict"], item["totals"].get("points", _first_code(item)))
        for item in result.json["lists"]
    }


def _first_code(item):
    return item["problems"][0]["code"] if item["problems"] else None


def event_problems(result):
    return [(problem["code"], problem["subject"]) for problem in result.json["problems"]]


def mail(text, day=1, sender="Ben Carter <ben@example.org>", subject="My list", html=None, files=None, **headers):
    """An e-mail sent at noon UTC on a day of May 2030."""
    message = EmailMessage()
    message["From"], message["Subject"] = sender, subject
    for key, value in {"Date": f"{day} May 2030 12:00:00 +0000", **headers}.items():
        if value:
            message[key] = value
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in (files or {}).items():
        message.add_attachment(content.encode(), "application", "octet-stream", filename=name)
    return bytes(message)


def counted(result):
    return [item for item in result.json["lists"] if not item["replaced_by"]]


def text_of(name):
    """The text of a file or a PDF, on one line."""
    if str(name).endswith(".pdf"):
        return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(name).pages).split())
    return " ".join(Path(name).read_text("utf-8").split())
