"""Works out how text looks in an OpenDocument file, from its styles and those that they inherit from."""

import re

import odfdo

from listbuilder.intake.readers.visibility import TextLook, hex_colour, length_in_points

_MOST_STYLE_PARENTS = 30
_SMALLEST_ROW_OR_COLUMN_POINTS = 4
_POINTS_A_SPACE = 9
_DEEPEST_INDENT = 40

Properties = dict[str, str]
"""The properties of a style by their names, such as `fo:color`."""

_PROPERTY_NAMES = (
    *("fo:color", "fo:background-color", "fo:font-size", "fo:margin-left", "fo:text-indent", "text:display"),
    *("style:use-window-font-color", "style:text-line-through-style", "style:text-line-through-type"),
    *("style:row-height", "style:column-width", "style:apply-style-name", "table:display"),
)


class OpenDocumentStyles:
    """The named and the automatic styles of one file."""

    def __init__(self, document: odfdo.Document) -> None:
        query = "//style:style | //style:default-style"
        self._styles = {
            (style.get_attribute_string("style:family"), style.get_attribute_string("style:name")): style
            for part in (document.styles, document.content)
            for style in part.get_elements(query)
        }
        self.bullets = {  # This gives the sign of each list style, by the style's name and the depth in the list.
            (
                style.get_attribute_string("style:name"),
                level.get_attribute_integer("text:level"),
            ): level.get_attribute_string("text:bullet-char")
            for part in (document.styles, document.content)
            for style in part.get_elements("//text:list-style")
            for level in style.children
        }
        self._properties: dict[tuple[str, str | None], Properties] = {}
        self._looks: dict[tuple[str, str | None, TextLook], TextLook] = {}

    def properties(self, family: str, name: str | None) -> Properties:
        """Returns what a style sets or inherits. A family is a kind of style, such as "paragraph" or "table-cell"."""
        if (family, name) not in self._properties:
            found: Properties = {}
            style = self._styles.get((family, name))
            for _ in range(_MOST_STYLE_PARENTS):
                if style is None:
                    break
                groups = style.children
                own = {
                    key: value
                    for group in groups
                    for key in _PROPERTY_NAMES
                    if (value := group.get_attribute_string(key))
                }
                if "fo:color" in own:  # A colour of its own overrules the automatic colour of a parent.
                    own.setdefault("style:use-window-font-color", "false")
                found = own | found
                parent = style.get_attribute_string("style:parent-style-name")
                style = self._styles.get((family, parent)) if parent else None
            self._properties[family, name] = found
        return self._properties[family, name]

    def look(self, family: str, name: str | None, parent: TextLook) -> TextLook:
        """Returns the look within an element that has this style, given the look around it."""
        if (family, name, parent) not in self._looks:
            self._looks[family, name, parent] = self._find_look(family, name, parent)
        return self._looks[family, name, parent]

    def _find_look(self, family: str, name: str | None, parent: TextLook) -> TextLook:
        style = self.properties(family, name)
        line = style.get("style:text-line-through-style") or style.get("style:text-line-through-type")
        sizes = (length_in_points(style.get(key, ""), 0) for key in ("style:row-height", "style:column-width"))
        is_flat = any(size is not None and size < _SMALLEST_ROW_OR_COLUMN_POINTS for size in sizes)
        is_hidden = style.get("text:display", "true") != "true" or style.get("table:display") == "false" or is_flat
        is_automatic = style.get("style:use-window-font-color") == "true"
        points = length_in_points(style.get("fo:font-size", ""), parent.points)
        return TextLook(
            line != "none" if line else parent.is_struck,
            parent.is_hidden or is_hidden,
            None if is_automatic else hex_colour(style.get("fo:color")) or parent.colour,
            hex_colour(style.get("fo:background-color")) or parent.background,
            parent.points if points is None else points,
        )

    def indent(self, paragraph_style: str | None, list_depth: int) -> int:
        """Returns how many spaces in a paragraph starts. In a list, a style such as "List Bullet 2" also nests it."""
        if list_depth:
            own = self._styles.get(("paragraph", paragraph_style))
            parent = None if own is None else own.get_attribute_string("style:parent-style-name")
            named = re.search(r"\b(?:List|Numbering)\w*_20_([2-9])\b", f"{paragraph_style} {parent}")
            return 2 * min(max(list_depth, int(named[1]) if named else 0) - 1, 9)
        style = self.properties("paragraph", paragraph_style)
        points = sum(length_in_points(style.get(key, ""), 0) or 0 for key in ("fo:margin-left", "fo:text-indent"))
        return int(min(max(points // _POINTS_A_SPACE, 0), _DEEPEST_INDENT))
