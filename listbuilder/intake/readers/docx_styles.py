"""Works out how a Word document's text looks, from its direct formatting, its styles and its numbering."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from listbuilder.intake.document import TextMark
from listbuilder.intake.readers.visibility import BLACK, USUAL_POINTS, WHITE, Colour, TextLook, hex_colour, named_colour

_TWIPS_A_SPACE = 180
_MOST_TWIPS = 10_000
_MOST_STYLE_PARENTS = 30
_NARROWEST_PERCENT = 20
_OFF = ("0", "false", "off")
# A style's name is English in every Word. Its id is translated, and is all there is if the file does not define it.
_LIST_STYLE = re.compile(
    "(?i)(?:List ?(?:Bullet|Number)|Felsorols|Szmozottlista|Merkittyluettelo|Numeroituluettelo) ?([2-9]?)"
)

Layers = Sequence[Element]
"""Paragraphs, runs, cells or styles whose settings apply to some text. The first that has a setting wins."""


class Margin(NamedTuple):
    """What stands to the left of a paragraph's text. Word keeps it apart, but it tells options from units."""

    indent: int  # This counts spaces.
    is_bullet: bool = False
    numbering: Element | None = None  # This defines the bullet or the number.


class WordStyles:
    """The styles and the numbering of one document."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._by_id = {style.get("styleId", ""): style for style in styles.iterfind("style")}
        self._defaults = styles.findall("docDefaults/*")
        usual = (style for style in self._by_id.values() if style.get("default", "0") not in _OFF)
        self._usual_ids = {style.get("type"): style.get("styleId", "") for style in usual}
        schemes = {scheme.get("abstractNumId"): scheme for scheme in numbering.iterfind("abstractNum")}
        self._levels = {
            (use.get("numId"), level.get("ilvl")): level
            for use in numbering.iterfind("num")
            for holder in (schemes.get(setting([use], "abstractNumId"), use), *use.iterfind("lvlOverride"))
            for level in holder.findall("lvl")[:9]
        }
        self._marks: dict[object, TextMark | None] = {}
        self._usual_twips = _twips(self.chain("", "paragraph"))

    def chain(self, style_id: str, kind: str) -> list[Element]:
        """Returns a style and those that it is based on. An unknown id stands for the usual style of its kind."""
        chain: list[Element] = []
        style = self._by_id.get(style_id if style_id in self._by_id else self._usual_ids.get(kind, ""))
        while style is not None and len(chain) < _MOST_STYLE_PARENTS:
            chain.append(style)
            style = self._by_id.get(setting([style], "basedOn"))
        return chain

    def margin(self, paragraph: Element) -> Margin:
        style_id = setting([paragraph], "pPr/pStyle")
        layers = [paragraph, *self.chain(style_id, "paragraph")]
        list_style = _LIST_STYLE.fullmatch(setting(layers, "name") if style_id in self._by_id else style_id)
        list_id, level = setting(layers, "pPr/numPr/numId"), setting(layers, "pPr/numPr/ilvl") or "0"
        if list_id == "0" or not (list_id or list_style):
            return Margin(int(max(_twips(layers) - self._usual_twips, 0) // _TWIPS_A_SPACE))
        depth = max(number(level), int(list_style[1] or 1) - 1 if list_style else 0)
        return Margin(2 * int(min(depth, 9)), True, self._levels.get((list_id, level)))

    def paragraph_layers(self, paragraph: Element) -> list[Element]:
        return [paragraph, *self.chain(setting([paragraph], "pPr/pStyle"), "paragraph")]

    def mark(self, run: Element, paragraph: Layers, table: Layers, background: Colour | None) -> TextMark | None:
        """Returns the mark of a run, given its paragraph's layers, its table's styles and the colour behind those."""
        formatting = [
            node
            for holder in (run.find("rPr"), paragraph[0].find("pPr"))
            if holder is not None
            for node in holder.iter()
        ]
        key = (*((node.tag, *node.attrib.items()) for node in formatting), *table, background)
        if key not in self._marks:  # Most runs look alike, and going through their styles is slow.
            self._marks[key] = self._find_mark(run, paragraph, table, background)
        return self._marks[key]

    def _find_mark(self, run: Element, paragraph: Layers, table: Layers, background: Colour | None) -> TextMark | None:
        own_styles = self.chain(setting([run], "rPr/rStyle"), "character")
        layers = [run, *own_styles, *paragraph[1:], *table, *self._defaults]

        def is_on(tag: str) -> bool:
            """Only direct formatting switches off what a style of another kind has switched on."""
            if run.find(f"rPr/{tag}") is not None:
                return is_set([run], f"rPr/{tag}")
            return any(is_set(kind, f"rPr/{tag}") for kind in (own_styles, paragraph[1:], table, self._defaults))

        highlight = named_colour(setting(layers, "rPr/highlight"))
        size, width = setting(layers, "rPr/sz"), setting(layers, "rPr/w")
        is_squeezed = bool(width) and number(width) < _NARROWEST_PERCENT
        return TextLook(
            is_struck=is_on("strike") or is_on("dstrike"),
            is_hidden=is_on("vanish") or is_squeezed or is_set(layers, "rPr/textFill/noFill"),
            colour=_text_colour(layers) or (highlight and BLACK),
            background=highlight or shading(layers, "rPr") or shading(paragraph, "pPr") or background,
            points=number(size) / (1 if size.endswith("pt") else 2) if size else USUAL_POINTS,
        ).mark


def setting(layers: Iterable[Element], path: str, key: str = "val") -> str:
    """Returns an attribute from the first layer that has it, or else an empty string."""
    nodes = (layer.find(path) for layer in layers)
    return next((node.attrib[key] for node in nodes if node is not None and key in node.attrib), "")


def is_set(layers: Iterable[Element], path: str) -> bool:
    """Says whether the first layer that has this switch has it on."""
    nodes = (layer.find(path) for layer in layers)
    return next((node.get("val") not in _OFF for node in nodes if node is not None), False)


def shading(layers: Layers, settings_tag: str) -> Colour | None:
    path = f"{settings_tag}/shd"
    return hex_colour(setting(layers, path, "color" if setting(layers, path) == "solid" else "fill"))


def number(text: str) -> float:
    """Reads the number that a setting starts with, which may be a fraction. Anything else gives 0."""
    match = re.match(r"-?[0-9]{1,9}(\.[0-9]+)?", text)
    return float(match[0]) if match else 0


def _text_colour(layers: Layers) -> Colour | None:
    """Returns the colour of text. The theme's background colour overrules the value that is stored beside it."""
    for node in (node for layer in layers for node in layer.iterfind("rPr/color")):
        is_white = node.get("themeColor") in ("background1", "light1") and "themeShade" not in node.attrib
        return WHITE if is_white else hex_colour(node.get("val"))
    return None


def _twips(layers: Layers) -> float:
    """Returns how far in the first line of a paragraph starts, in twentieths of a point."""
    left, start, first, hanging = (
        number(setting(layers, "pPr/ind", key)) for key in ("left", "start", "firstLine", "hanging")
    )
    return min((left or start) + (-hanging or first), _MOST_TWIPS)
