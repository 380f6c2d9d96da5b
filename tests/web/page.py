"""Stands in for the browser: it sends the requests that the page's script would, and finds elements by their words."""

import base64
import itertools
import json
from pathlib import Path

from listbuilder.web.app import App
from listbuilder.web.folder_store import FolderStore

_TAB_NUMBERS = itertools.count()

GREEN = """catalog = "army-men-combat"
name = "Green"
limit = 150

# They hold the flower bed.
[[units]]
unit = "riflemen"
size = 5

[[units]]
unit = "sniper"
count = 2
"""


def new_app(**arguments):
    return App(FolderStore(Path("lists").absolute()), **arguments)


def store_list(text=GREEN, name="green.toml"):
    path = Path("lists", name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def elements(nodes):
    for node in nodes:
        if not isinstance(node, str):
            yield node
            yield from elements(node[2])


def text_of(nodes):
    return " ".join(filter(None, (node.strip() if isinstance(node, str) else text_of(node[2]) for node in nodes)))


def has_class(element, name):
    return name in element[1].get("class", "").split()


class Page:
    def __init__(self, app, route="#/", **facts):
        self.app = app
        self.facts = {"tab": str(next(_TAB_NUMBERS)), "address": "https://club.example/", "languages": ["en"], **facts}
        self.reply = {"route": route, "drawing": ""}
        self.download = None
        self.send()

    @property
    def route(self):
        return self.reply["route"]

    @property
    def front(self):
        """The open dialog, or else the whole page."""
        return [node for node in self.reply["nodes"] if node[0] == "dialog"] or self.reply["nodes"]

    @property
    def text(self):
        return text_of(self.front)

    def texts(self, name):
        """Returns the text of each element of a class."""
        return [text_of([element]) for element in elements(self.reply["nodes"]) if has_class(element, name)]

    def send(self, **fields):
        """Sends a request, and then asks for the rest of the screen until there is none."""
        for extra in itertools.chain([fields], itertools.repeat({"idle": True}, 200)):
            request = {**self.facts, "route": self.route, "drawing": self.reply["drawing"], **extra}
            self.reply = json.loads(json.dumps(self.app.handle(request)))
            if download := self.reply.get("download"):
                self.download = download["name"], base64.b64decode(download["content"])
            if not self.reply["more"]:
                return self
        raise AssertionError("the screen is never finished")

    def controls(self):
        return [one for one in elements(self.front) if one[0] in ("a", "button") and {"on", "href"} & one[1].keys()]

    def control(self, name, number=0):
        """Finds a link or a button by its whole name, or else by the start of that."""
        named = [(one[1].get("aria-label") or text_of([one]), one) for one in self.controls()]
        found = [one for own, one in named if own == name] or [one for own, one in named if own.startswith(name)]
        assert len(found) > number, f"no {name!r} among {[own for own, _ in named]}"
        return found[number]

    def use(self, element):
        return self.send(route=element[1]["href"]) if element[0] == "a" else self.send(on=element[1]["on"])

    def tap(self, *names):
        for name in names:
            self.use(self.control(name))
        return self

    def is_pressed(self, name, number=0):
        return self.control(name, number)[1]["aria-pressed"] == "true"

    def back(self):
        """Presses the back button while a dialog is open."""
        return self.send(route=self.route.removesuffix("?dialog"))

    def submit(self, **typed):
        form = next(one for one in elements(self.front) if one[0] == "form")
        values = {one[1]["name"]: _value(one) for one in elements([form]) if "name" in one[1]}
        assert typed.keys() <= values.keys()
        return self.send(on=form[1]["on"], values=values | typed)

    def search(self, text):
        box = next(one for one in elements(self.front) if one[1].get("type") == "search")
        return self.send(on=box[1]["on"], values={"search": text})

    def pick(self, label, files):
        """`files` are paths, or pairs of a name and its content."""
        button = next(one for one in elements(self.front) if one[0] == "label" and text_of([one]) == label)
        pairs = [(file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files]
        encoded = [{"name": name, "content": base64.b64encode(content).decode()} for name, content in pairs]
        return self.send(on=next(one for one in elements([button]) if one[0] == "input")[1]["on"], files=encoded)

    @property
    def link(self):
        return self.control("Copy the link")[1]["data-copies"]


def _value(field):
    tag, attributes, children = field
    if tag == "select":
        return next((one for one in children if one[1].get("selected")), children[0])[1]["value"]
    if attributes.get("type") == "checkbox":
        return "on" if attributes.get("checked") else ""
    return "".join(children) if tag == "textarea" else attributes["value"]
