"""Writes pages straight into a PDF. It is pure Python, so it runs without Pango, and in a browser."""

import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import pydyf

from listbuilder.printing.layout import fonts
from listbuilder.printing.layout.drawing import Drawable, PlacedText, shapes_by_paint
from listbuilder.printing.layout.pages import PAPERS, Page
from listbuilder.printing.options import Paper

_PATH_STEP = re.compile(r"([mlhvcz])([^mlhvcz]*)")
_NUMBER = re.compile(r"-?[\d.]+")
_CMAP_BLOCK = 100  # The PDF standard allows no more entries than this in one block of a character map.


class _EmbeddedFont:
    """One weight of the font, which numbers its letters as they are first used."""

    def __init__(self, weight: int) -> None:
        self.weight = weight
        self.codes: dict[str, int] = {}

    def encoded(self, text: str) -> str:
        """Returns the text as a PDF string. An invisible letter that the font lacks is left out, and not boxed."""
        font = fonts.Font(1, self.weight)
        shown = text if text.isascii() else (one for one in text if font.width(one) or not fonts.missing(one))
        return "<" + "".join([f"{self.codes.setdefault(one, len(self.codes) + 1):04x}" for one in shown]) + ">"

    def add_to(self, pdf: pydyf.PDF) -> bytes:
        """Adds the font, cut down to the letters used, and returns the reference to it."""
        letters = "".join(self.codes)
        font, content = fonts.subset(self.weight, letters), io.BytesIO()
        font.save(content)
        glyphs, head = font.getBestCmap() or {}, font["head"]
        scale = 1000 / head.unitsPerEm
        # The name of a font that is cut down must open with six capitals that tell it from other such cuts.
        tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(content.getvalue()).digest()[:6])
        name = f"/{tag}+Printout-{self.weight}"
        numbers = (font.getGlyphID(glyphs.get(ord(letter), ".notdef")) for letter in letters)
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": pydyf.Array([side * scale for side in (head.xMin, head.yMin, head.xMax, head.yMax)]),
            "ItalicAngle": 0,
            "Ascent": fonts.ASCENT * 1000,
            "Descent": -fonts.DESCENT * 1000,
            "CapHeight": font["OS/2"].sCapHeight * scale,
            "StemV": 80,
            "FontFile2": _add_stream(pdf, content.getvalue(), Length1=len(content.getvalue())),
        }
        widths = pydyf.Array([fonts.Font(1000, self.weight).width(letter) for letter in letters])
        system = {"Registry": pydyf.String("Adobe"), "Ordering": pydyf.String("Identity"), "Supplement": 0}
        descendant = _add_dictionary(
            pdf,
            Type="/Font",
            Subtype="/CIDFontType2",
            BaseFont=name,
            CIDSystemInfo=pydyf.Dictionary(system),
            FontDescriptor=_add_dictionary(pdf, **descriptor),
            W=pydyf.Array([1, widths]),
            CIDToGIDMap=_add_stream(pdf, b"".join(number.to_bytes(2) for number in (0, *numbers))),
        )
        return _add_dictionary(
            pdf,
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=pydyf.Array([descendant]),
            ToUnicode=_add_stream(pdf, "\n".join(self._character_map()).encode()),
        )

    def _character_map(self) -> Iterator[str]:
        """Yields the table that lets a viewer search and copy the text."""
        pairs = [f"<{code:04x}> <{one.encode('utf-16-be', 'replace').hex()}>" for one, code in self.codes.items()]
        yield "/CIDInit /ProcSet findresource begin 12 dict begin begincmap"
        yield "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def"
        yield "/CMapName /Adobe-Identity-UCS def /CMapType 2 def"
        yield from ("1 begincodespacerange", "<0000> <ffff>", "endcodespacerange")
        for start in range(0, len(pairs), _CMAP_BLOCK):
            block = pairs[start : start + _CMAP_BLOCK]
            yield from (f"{len(block)} beginbfchar", *block, "endbfchar")
        yield "endcmap CMapName currentdict /CMap defineresource pop end end"


def direct_pdf(pages: Iterable[Page], paper: Paper) -> bytes:
    """Returns the pages as a PDF. A letter that the bundled font lacks is drawn as a box."""
    pdf, (width, height) = pydyf.PDF(), PAPERS[paper]
    embedded = {weight: _EmbeddedFont(weight) for weight in fonts.FILES}
    resources = pydyf.Dictionary()
    pdf.add_object(resources)
    for page in pages:
        commands = (*_shape_commands(page.drawables, height), *_text_commands(page.drawables, height, embedded))
        entries = {
            "Type": "/Page",
            "Parent": pdf.pages.reference,
            "MediaBox": pydyf.Array([0, 0, width, height]),
            "Resources": resources.reference,
            "Contents": _add_stream(pdf, "\n".join(commands).encode()),
        }
        pdf.add_page(pydyf.Dictionary(entries))
    resources["Font"] = pydyf.Dictionary({f"F{w}": font.add_to(pdf) for w, font in embedded.items() if font.codes})
    result = io.BytesIO()
    pdf.write(result)
    return result.getvalue()


def _shape_commands(drawables: Sequence[Drawable], height: float) -> Iterator[str]:
    """Yields the commands that draw a page's shapes. A PDF measures upwards, so each shape is turned over."""
    for paint, shapes in shapes_by_paint(drawables):
        is_filled, is_outlined = paint.fill != "none", paint.stroke != "none"
        if is_filled:
            yield f"{_colour(paint.fill)} rg"
        if is_outlined:
            yield f"{_colour(paint.stroke)} RG {paint.width:.2f} w"
        operator = "B" if is_filled and is_outlined else "f" if is_filled else "S"
        for shape in shapes:
            yield f"q 1 0 0 -1 {shape.x:.2f} {height - shape.y:.2f} cm {_path(shape.path)} {operator} Q"


def _text_commands(drawables: Sequence[Drawable], height: float, embedded: dict[int, _EmbeddedFont]) -> Iterator[str]:
    yield "BT"
    style = None
    for x, y, text, font, colour in (one for one in drawables if isinstance(one, PlacedText)):
        if style != (font, colour):
            style = font, colour
            yield f"/F{font.weight} {font.size:.2f} Tf {_colour(colour)} rg"
        yield f"1 0 0 1 {x:.2f} {height - y:.2f} Tm {embedded[font.weight].encoded(text)} Tj"
    yield "ET"


@lru_cache(maxsize=4096)
def _path(path: str) -> str:
    """Turns a shape's relative path into PDF commands, whose points are measured from where the path starts."""
    commands = [] if path.startswith("m") else ["0 0 m"]
    x = y = start_x = start_y = 0.0
    for letter, written in _PATH_STEP.findall(path):
        numbers = [float(number) for number in _NUMBER.findall(written)]
        if letter == "z":
            x, y = start_x, start_y
            commands.append("h")
            continue
        numbers = [*numbers, 0] if letter == "h" else [0, *numbers] if letter == "v" else numbers
        points = [(x + right, y + down) for right, down in zip(numbers[::2], numbers[1::2], strict=True)]
        x, y = points[-1]
        if letter == "m":
            start_x, start_y = x, y
        commands += [*(f"{point[0]:.2f} {point[1]:.2f}" for point in points), letter if letter in "mc" else "l"]
    return " ".join(commands)


@lru_cache(maxsize=256)
def _colour(colour: str) -> str:
    return " ".join(f"{byte / 255:.3f}" for byte in bytes.fromhex(colour[1:]))


def _add_dictionary(pdf: pydyf.PDF, **entries: object) -> bytes:
    dictionary = pydyf.Dictionary(entries)
    pdf.add_object(dictionary)
    return bytes(dictionary.reference)


def _add_stream(pdf: pydyf.PDF, content: bytes, **entries: object) -> bytes:
    stream = pydyf.Stream([content], entries, compress=True)
    pdf.add_object(stream)
    return bytes(stream.reference)
