"""Files as players and their programs send them."""

import csv
import io
import zipfile
from email.message import EmailMessage
from pathlib import Path
from xml.sax.saxutils import escape

RULES = ("--catalog", "army-men-combat", "--limit", "300")
JPEG = b"\xff\xd8\xff\xe0\0\x10JFIF\0"

_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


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


def relations(*targets):
    items = (
        f'<Relationship Id="r{index}" Type="{_RELATION}/{kind}" Target="{target}"/>'
        for index, (kind, target) in enumerate(targets)
    )
    return f"<Relationships>{''.join(items)}</Relationships>"


def workbook(sheets, strings="", parts=None):
    """Each sheet is its rows, or the XML of them."""
    listed = "".join(f'<sheet name="{title}" r:id="r{index}"/>' for index, title in enumerate(sheets))
    worksheets = [("worksheet", f"s{index}.xml") for index in range(len(sheets))]
    files = {
        "xl/workbook.xml": f"<workbook><sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": relations(*worksheets, ("sharedStrings", "/xl/strings.xml")),
        "xl/strings.xml": f"<sst>{strings}</sst>",
    }
    for index, rows in enumerate(sheets.values()):
        xml = rows if isinstance(rows, str) else "".join(f"<row>{''.join(map(_cell, row))}</row>" for row in rows)
        files[f"xl/s{index}.xml"] = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
    return zipped(files | (parts or {}))


def _cell(text):
    return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>'


def paragraph(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{words(text)}</w:p>"


def words(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def document(body, **parts):
    files = {f"word/{kind}.xml": f"<w:part>{xml}</w:part>" for kind, xml in parts.items()}
    files["word/_rels/document.xml.rels"] = relations(*((kind, f"{kind}.xml") for kind in parts))
    return zipped({"word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>", **files})


def mail(body="", sender="Aino Mäkelä <aino@example.org>", files=None, logo=False, **content):
    message = EmailMessage()
    message["From"] = sender
    message.set_content(body, **content)
    for name, file in (files or {}).items():
        data = file.encode() if isinstance(file, str) else file
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    if logo:
        message.add_attachment(JPEG, maintype="image", subtype="jpeg", filename="logo.jpg", disposition="inline")
    return bytes(message)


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
