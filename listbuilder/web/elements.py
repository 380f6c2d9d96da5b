"""A page as a tree of elements. Text in it is only ever text, as the page's script never parses markup."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

from listbuilder.files.decoding import clean_text
from listbuilder.messages import Wording, local

Handler = Callable[[], object]
"""This is called when the player uses an element. It finds what was typed or picked in the `Tab`."""


class Element(NamedTuple):
    tag: str
    attributes: dict[str, Any]
    children: "tuple[Child, ...]"


Child: TypeAlias = "Element | Wording | Iterable[Child] | None"


def el(selector: str, /, *children: Child, **attributes: Any) -> Element:
    """Returns an element for a tag with classes, such as `li.row.taken`. `aria_label=` gives `aria-label`.

    Three attributes are not HTML's. `on` is a `Handler`, `key` tells an element from its siblings when the page is
    redrawn, and `css` is a dictionary of CSS variables. An attribute that is None or False is left out.
    """
    tag, *classes = selector.split(".")
    if any(classes):
        attributes["class"] = " ".join(filter(None, classes))
    return Element(tag, attributes, children)


def to_json(child: Child, language: str, handlers: list[Handler]) -> list[Any]:
    """Returns nodes, each a text or `[tag, attributes, nodes]`. `on` becomes a position in `handlers`, which grows."""
    if isinstance(child, Element):
        attributes = {}
        for name, value in child.attributes.items():
            if value is None or value is False:
                continue
            if name == "on":
                handlers.append(value)
                value = len(handlers) - 1
            elif hasattr(value, "local"):
                value = clean_text(local(value, language))
            attributes[name.rstrip("_").replace("_", "-")] = value
        return [[child.tag, attributes, to_json(child.children, language, handlers)]]
    if child is None:
        return []
    if isinstance(child, str) or not isinstance(child, Iterable):
        return [text] if (text := clean_text(local(child, language))) else []
    return [node for each in child if each is not None for node in to_json(each, language, handlers)]


def flag(is_set: object) -> str:
    """Returns the value of an ARIA attribute, which must say "false" where one of HTML is left out."""
    return "true" if is_set else "false"
