"""Makes the files that players send, and says how each was judged."""

import io
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pypdf
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from listbuilder import check, load_catalog
from listbuilder.intake.opening import parse_list

RULES = ("--catalog", "army-men-combat", "--limit", "300")
JPEG = b"\xff\xd8\xff\xe0\0\x10JFIF\0"
TOML_LIST = 'catalog = "army-men-combat"\nlimit = 300\n[[units]]\nunit = "sniper"\n'

_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def judged(content, name):
    """Returns the verdict, the total, and all that the problems say. A Sniper costs 10."""
    catalog = load_catalog("army-men-combat")
    report = check(parse_list(content, name, catalog, 300), catalog, limit=300)
    return report.verdict, report.total, "\n".join(problem.message for problem in report.problems)


def labels(asides):
    return [str(aside.quoted()) for aside in asides]


def saved(book):
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def edited(content, part, old, new):
    """Returns a zip in which one part has some text replaced."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in files[part]
    return zipped(files | {part: files[part].replace(old.encode(), new.encode(), 1)})


def paragraph(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{words(text)}</w:p>"


def words(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def word_file(body, **parts):
    files = {f"word/{kind}.xml": f"<w:part>{xml}</w:part>" for kind, xml in parts.items()}
    listed = "".join(f'<Relationship Id="{kind}" Type="{_RELATION}/{kind}" Target="{kind}.xml"/>' for kind in parts)
    files["word/_rels/document.xml.rels"] = f"<Relationships>{listed}</Relationships>"
    return zipped({"word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>", **files})


def opendocument(kind, body, styles=""):
    """`kind` is "text" or "spreadsheet"."""
    names = {name: name for name in ("office", "text", "table", "style")} | {
        "fo": "xsl-fo-compatible",
        "draw": "drawing",
    }
    spaces = " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in names.items())
    content = f"<office:automatic-styles>{styles}</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "content.xml": f"<office:document-content {spaces}>{content}</office:document-content>",
            "styles.xml": f"<office:document-styles {spaces}/>",
        }
    )


def type_on(page, *lines):
    """Each line is its indent in points and its text."""
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject({NameObject("/F"): font})})
    commands = DecodedStreamObject()
    shown = (f"BT /F 10 Tf {left} {90 - 12 * row} Td ({text}) Tj ET" for row, (left, text) in enumerate(lines))
    commands.set_data("\n".join(shown).encode())
    page.replace_contents(commands)


def typed_pdf(lines):
    writer, content = pypdf.PdfWriter(), io.BytesIO()
    type_on(writer.add_blank_page(100, 100), *((5, line) for line in lines))
    writer.write(content)
    return content.getvalue()


def mail(body="", html=None, subject="My list", files=None, logo=False, **content):
    message = EmailMessage()
    message["From"] = "Aino Mäkelä <aino@example.org>"
    message["Subject"] = subject
    message.set_content(body, **content)
    if html is not None:
        message.add_alternative(html, subtype="html")
    for name, file in (files or {}).items():
        data = file.encode() if isinstance(file, str) else file
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    if logo:
        message.add_attachment(JPEG, maintype="image", subtype="jpeg", filename="logo.jpg", disposition="inline")
    return bytes(message)


def checked(run, files, *arguments):
    """Writes the files, and returns the JSON report of checking them."""
    for name, content in files.items():
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return run("check", "--format", "json", *files, *arguments).json


def outcomes(report):
    """Returns the verdict of each source, with its total or the code of what made it unreadable."""
    return {
        item["source"]: (item["verdict"], item["totals"]["points"] if item["totals"] else item["problems"][0]["code"])
        for item in report["lists"]
    }
