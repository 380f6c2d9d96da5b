"""Works out how the text of each HTML element looks, from its tag, its attributes and the page's style sheets."""

import re
from collections.abc import Iterator
from typing import Any

import cssselect2
import tinycss2.color3

from listbuilder.intake.readers.visibility import (
    Colour,
    TextLook,
    length_in_points,
    named_colour,
)

Declarations = dict[str, str]
"""The value of each CSS property, in lower case."""

# These properties are either understood here or cannot hide, move or add text.
_KNOWN = re.compile(
    r"(mso|font|text|margin|padding|border|line|letter|word|white|list|table|page|tab|background|outline|overflow|min"
    r"|max|box|flex|align|justify|grid|column|row|caret|break|transition|scroll|scrollbar|user|print|color|unicode"
    r"|vertical|caption|empty|-ms|-moz|-apple|-webkit-(text-(size|stroke|decoration)|font|tap|nbsp|line-break|margin))"
    r"(-[\w-]+)?|display|visibility|opacity|width|height|float|clear|direction|orphans|widows|cursor|hyphens|gap"
    r"|behavior|quotes|z-index"
)
_NO_EFFECT = ("none", "normal", "auto", "initial", "inherit", "unset", "static", "relative", "0", "0px")
_SWITCHES = ("display", "visibility", "opacity", "text-decoration", "text-decoration-line", "content")
_SHORTHANDS = {"background": "background-color", "text-decoration": "text-decoration-line", "font": "font-size"}
_STRUCK_OUT_TAGS = ("s", "strike", "del")
_STEPS_A_SEARCH = 10  # A selector such as `div p` searches the elements around, and each more multiplies the work.
_SMALLEST_BOX_POINTS = 4
_OFF_THE_PAGE_POINTS = -200
_FAINTEST_OPACITY = 0.15


class StyleSheets:
    """The rules of a page's `style` elements. No style sheet is ever fetched from elsewhere."""

    def __init__(self, sheets: list[str]) -> None:
        self.unknown: list[str] = []  # These are the rules that might hide or add text, and are not understood.
        self.steps_an_element = 0  # This is the most work that matching one element can take.
        self._matcher = cssselect2.Matcher()
        for sheet in sheets:
            self._add(tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True), False)

    def declarations(self, element: Any) -> tuple[Declarations, Declarations]:
        """Returns what applies to an element: without the rules that depend on the screen, and with them."""
        matched = [payload for *_, pseudo_element, payload in self._matcher.match(element) if not pseudo_element]
        matched.append((list(_parse_declarations(element.etree_element.get("style", ""))), False))
        always = [item for items, is_conditional in matched if not is_conditional for item in items]
        return _strongest(always), _strongest([item for items, _ in matched for item in items])

    def _add(self, rules: list[Any], is_conditional: bool) -> None:
        for rule in rules:
            if rule.type == "qualified-rule":
                self._add_rule(rule, is_conditional)
            elif rule.type != "at-rule" or "prefers-color-scheme" in tinycss2.serialize(rule.prelude):
                continue
            elif rule.lower_at_keyword == "media" and rule.content:
                self._add(tinycss2.parse_rule_list(rule.content, skip_comments=True, skip_whitespace=True), True)
            elif rule.lower_at_keyword not in ("font-face", "page", "list", "charset", "namespace"):
                self.unknown.append(rule.serialize())

    def _add_rule(self, rule: Any, is_conditional: bool) -> None:
        items = list(_parse_declarations(rule.content))
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except cssselect2.SelectorError:
            selectors = []
        is_unmatched = not selectors or any(selector.pseudo_element for selector in selectors)
        if is_unmatched and any(name in _SWITCHES for name, _, _ in items):
            self.unknown.append(rule.serialize())
        for selector in tinycss2.serialize(rule.prelude).split(",") if selectors else ():
            searches = len(re.findall(r"[^\s>+~]\s+[^\s>+~]|~|:has|:nth", selector))
            self.steps_an_element += len(items) + _STEPS_A_SEARCH ** min(searches, 10)
        for selector in selectors:
            self._matcher.add_selector(selector, (items, is_conditional))


def look_of(tag: str, attributes: dict[str, str], style: Declarations, parent: TextLook) -> TextLook:
    """Returns the look of an element, given its parent's."""
    colour = _colour_in(style.get("color") or attributes.get("color") or attributes.get("text", ""))
    background = _colour_in(style.get("background-color") or attributes.get("bgcolor", ""))
    points = length_in_points(style.get("font-size", ""), parent.points)
    return TextLook(
        parent.is_struck or tag in _STRUCK_OUT_TAGS or "line-through" in style.get("text-decoration-line", ""),
        parent.is_hidden or "hidden" in attributes or _hides(style),
        parent.colour if colour is None else colour or background or parent.background,
        background or parent.background,
        parent.points if points is None else points,
    )


def unknown_properties(style: Declarations) -> list[str]:
    """Returns the properties that might hide, move or add text in a way that `look_of` does not work out."""
    return [
        f"{name}: {value}"
        for name, value in style.items()
        if (not _KNOWN.fullmatch(name) and value not in _NO_EFFECT)
        or (name in (*_SWITCHES, "font-size") and "(" in value and "rgb" not in value)
        or (name.startswith(("background", "list-style")) and ("url(" in value or '"' in value))
    ]


def _hides(style: Declarations) -> bool:
    def is_below(names: tuple[str, ...], points: float) -> bool:
        lengths = (length_in_points(style.get(name, ""), 1_000) for name in names)
        return any(length is not None and length < points for length in lengths)

    is_clipped = any(name.startswith("overflow") and value != "visible" for name, value in style.items())
    opacity = re.fullmatch(r"(\d*\.?\d+)(%?)", style.get("opacity", ""))
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
        or bool(opacity and float(opacity[1]) / (100 if opacity[2] else 1) < _FAINTEST_OPACITY)
        or (is_clipped and is_below(("height", "max-height", "width", "max-width"), _SMALLEST_BOX_POINTS))
        or is_below(("text-indent", "margin", "margin-left", "margin-top"), _OFF_THE_PAGE_POINTS)
    )


def _colour_in(value: str) -> Colour | tuple[()] | None:
    """Returns the first colour in a value, an empty tuple if that colour is transparent, and None if there is none."""
    for token in tinycss2.parse_component_value_list(value):
        colour = tinycss2.color3.parse_color(token.serialize())
        if isinstance(colour, tuple):
            return (colour[0], colour[1], colour[2]) if colour[3] >= _FAINTEST_OPACITY else ()
    return named_colour(f"#{value}")  # Old attributes may leave out the #.


def _parse_declarations(source: Any) -> Iterator[tuple[str, str, bool]]:
    """Yields each property's name, its value and whether it is `!important`. A shorthand gives its main property."""
    for item in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if item.type == "declaration":
            value = tinycss2.serialize(token for token in item.value if token.type != "comment").strip().lower()
            if item.lower_name == "font":
                value = next((word for word in value.split() if re.match(r"[\d.]+[a-z%]|0\b", word)), "")
            yield _SHORTHANDS.get(item.lower_name, item.lower_name), value, item.important


def _strongest(items: list[tuple[str, str, bool]]) -> Declarations:
    """Returns the winning value of each property: the last important one, or else the last."""
    return {name: value for name, value, _ in sorted(items, key=lambda item: item[2])}
