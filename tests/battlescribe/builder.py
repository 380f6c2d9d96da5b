"""Writes compact Python as BattleScribe's XML and New Recruit's JSON: a game's data, and rosters for it.

Each function gives one element, whose positional parts are its children and whose keywords are its attributes. An id
is the name in lower case with hyphens, unless one is given. Nothing here uses the package, so it can test the package.
"""

import io
import json
import zipfile
from itertools import count
from typing import NamedTuple
from xml.etree import ElementTree

_ids = count(1)


class Part(NamedTuple):
    """An element in the shape of New Recruit's JSON, with the wrapper that it stands in."""

    wrapper: str
    data: dict


def slug(name):
    return name.lower().replace(" ", "-")


def part(wrapper, /, *children, **attributes):
    data = {key: value for key, value in attributes.items() if value is not None}
    for child in children:
        for one in [child] if isinstance(child, Part) else child:
            data.setdefault(one.wrapper, []).append(one.data)
    return Part(wrapper, data)


def _named(wrapper, **defaults):
    return lambda name, /, *parts, **more: part(wrapper, *parts, **{"id": slug(name), "name": name, **defaults, **more})


def _linking(wrapper, prefix, **defaults):
    def make(target, /, *parts, **more):
        named = {"id": f"{prefix}-{slug(target)}", "name": target, "targetId": slug(target)}
        return part(wrapper, *parts, **(named | defaults | more))

    return make


unit = _named("selectionEntries", type="unit")
model = _named("selectionEntries", type="model")
entry = _named("selectionEntries", type="upgrade")
group = _named("selectionEntryGroups")
force_entry = _named("forceEntries")
category = _named("categoryEntries")
cost_type = _named("costTypes", defaultCostLimit=-1)
info_group = _named("infoGroups")
link = _linking("entryLinks", "to", type="selectionEntry")
group_link = _linking("entryLinks", "to", type="selectionEntryGroup")
force_link = _linking("forceEntryLinks", "to")
info_link = _linking("infoLinks", "info", type="rule")
tagged = _linking("categoryLinks", "as")
primary = _linking("categoryLinks", "as", primary=True)
slot = _linking("categoryLinks", "slot")
catalogue_link = _linking("catalogueLinks", "use", type="catalogue")


def shared(*parts):
    return [Part(f"shared{one.wrapper[0].upper()}{one.wrapper[1:]}", one.data) for one in parts]


def cost(value, type="pts"):
    return part("costs", name=type, typeId=type, value=value)


def rule(name, description="", /, *parts, **more):
    return part("rules", *parts, **{"id": slug(name), "name": name, "description": description, **more})


def profile(name, type, values, /, *parts, **more):
    cells = [part("characteristics", name=key, typeId=slug(key), **{"$text": value}) for key, value in values.items()]
    named = {"id": f"{slug(name)}-{slug(type)}", "name": name, "typeId": slug(type), "typeName": type}
    return part("profiles", cells, *parts, **(named | more))


def profile_type(name, *columns):
    types = [part("characteristicTypes", id=slug(column), name=column) for column in columns]
    return part("profileTypes", types, id=slug(name), name=name)


def _query(wrapper, scope, deep, more):
    """`deep` searches all levels of selections and forces."""
    depth = {"includeChildSelections": True, "includeChildForces": True} if deep else {}
    return part(wrapper, **({"field": "selections", "scope": scope, "shared": True} | depth | more))


def constraint(type, value, scope="parent", *, deep=False, **more):
    return _query("constraints", scope, deep, {"id": f"bound-{next(_ids)}", "type": type, "value": value, **more})


def at_least(value, scope="parent", **more):
    return constraint("min", value, scope, **more)


def at_most(value, scope="parent", **more):
    return constraint("max", value, scope, **more)


def between(least, most):
    return [at_least(least), at_most(most)]


def condition(type, value, child, scope="parent", *, deep=False, **more):
    return _query("conditions", scope, deep, {"type": type, "value": value, "childId": child, **more})


def has(child, scope="parent", **more):
    return condition("atLeast", 1, child, scope, **more)


def lacks(child, scope="parent", **more):
    return condition("equalTo", 0, child, scope, **more)


def is_a(child, scope="parent"):
    return condition("instanceOf", 1, child, scope)


def conditions(type, /, *members, **more):
    return part("conditionGroups", *members, type=type, **more)


def local_conditions(type, value, scope, /, *members, **more):
    return part("localConditionGroups", *members, type=type, value=value, scope=scope, field="selections", **more)


def repeat(value, child, scope="parent", *, deep=False, **more):
    return _query("repeats", scope, deep, {"value": value, "repeats": 1, "childId": child, **more})


def modifier(type, field, value, /, *parts, **more):
    return part("modifiers", *parts, type=type, field=field, value=value, **more)


def modifiers(*parts):
    return part("modifierGroups", *parts)


def hidden_if(*tests):
    return modifier("set", "hidden", True, *tests)


def system(name, /, *parts, **more):
    named = {"id": slug(name), "name": name, "revision": 1, "battleScribeVersion": "2.03"}
    return part("gameSystem", *parts, **(named | more))


def catalogue(name, /, *parts, **more):
    return Part("catalogue", system(name, *parts, **more).data)


class Pick(NamedTuple):
    name: str
    options: tuple
    count: int
    stored: dict


def pick(name, /, *options, count=1, **stored):
    """A selection, by its entry's name or its link's id. `count` is for one copy of its parent.

    An option is a pick, a plain name, or a stored element such as a cost. Keywords replace stored attributes.
    """
    return Pick(name, options, count, stored)


class Force(NamedTuple):
    name: str
    faction: str
    contents: tuple
    stored: dict


def force(name, faction, /, *contents, **stored):
    """A force of a roster, which holds picks, plain names and further forces."""
    return Force(name, faction, contents, stored)


def cost_limit(value, type="pts"):
    return Part("costLimits", cost(value, type).data)


class Data:
    """A game system with its catalogues."""

    def __init__(self, system, *catalogues):
        self.system = system
        self.catalogues = [Part("catalogue", {"gameSystemId": system.data["id"], **one.data}) for one in catalogues]
        self._roots = [one.data for one in (system, *self.catalogues)]
        self._by_id = {one.get("id"): one for one in reversed(list(_everything(self._roots)))}

    def files(self, form="xml"):
        """Returns each file's bytes by its name. `form` is "xml", "zipped" or "json"."""
        files = {}
        for root in (self.system, *self.catalogues):
            name = root.data["name"] + (".gst" if root is self.system else ".cat")
            if form == "json":
                files[root.data["name"] + ".json"] = as_json(root)
            elif form == "zipped":
                files[name + "z"] = zipped({name: as_xml(root)})
            else:
                files[name] = as_xml(root)
        return files

    def write(self, folder, form="xml"):
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files(form).items():
            (folder / name).write_bytes(content)
        return folder

    def roster(self, *contents, **more):
        """Returns a roster of forces, cost limits and stored costs, for `as_xml` or `as_json`."""
        game = self.system.data
        named = {"id": "roster", "name": "Test", "battleScribeVersion": "2.03", "gameSystemId": game["id"]}
        named |= {"gameSystemName": game["name"], "gameSystemRevision": game["revision"]}
        parts = [self._force(one) if isinstance(one, Force) else one for one in contents]
        return part("roster", parts, **(named | more))

    def _force(self, force):
        file = next(root for root in self._roots if root["name"] == force.faction)
        offers = [offer for root in (file, *self._roots) for offer in self._offers(root, (), None)]
        parts = [self._force(one) if isinstance(one, Force) else self._picked(one, offers, 1) for one in force.contents]
        named = {"id": f"force-{next(_ids)}", "name": force.name, "entryId": slug(force.name)}
        named |= {"catalogueId": file["id"], "catalogueName": file["name"], "catalogueRevision": file["revision"]}
        return part("forces", *parts, **(named | force.stored))

    def _picked(self, picked, offers, holders):
        if isinstance(picked, Part):
            return picked
        name, options, number, stored = pick(picked) if isinstance(picked, str) else picked
        found = [offer for offer in offers if name in (offer.target["name"], offer.element["id"])]
        assert found, f"{name} is not on offer among {[offer.target['name'] for offer in offers]}"
        offer = found[0]
        inner = list(self._inside(offer.element, offer.target, offer.prefix, None))
        parts = [self._picked(option, inner, holders * number) for option in options]
        named = {"id": f"pick-{next(_ids)}", "name": offer.target["name"], "type": offer.target["type"]}
        named |= {"entryId": offer.path, "entryGroupId": offer.group, "number": holders * number}
        return part("selections", *parts, **(named | stored))

    def _offers(self, holder, prefix, group):
        for wrapper in ("selectionEntries", "entryLinks", "selectionEntryGroups"):
            for element in holder.get(wrapper, ()):
                target = self._by_id.get(element["targetId"]) if wrapper == "entryLinks" else element
                if not target:
                    continue
                path = "::".join((*prefix, *dict.fromkeys((element["id"], target["id"]))))
                if "type" in target:
                    yield _Offer(element, target, prefix, path, group)
                elif element["id"] not in prefix:
                    yield from self._inside(element, target, prefix, path)

    def _inside(self, element, target, prefix, group):
        if target is not element:
            yield from self._offers(target, (*prefix, element["id"]), group)
        yield from self._offers(element, prefix, group)


class _Offer(NamedTuple):
    element: dict
    target: dict
    prefix: tuple
    path: str
    group: str | None


def _everything(elements):
    for one in elements:
        yield one
        yield from _everything(child for value in one.values() if isinstance(value, list) for child in value)


def as_json(root):
    return json.dumps({root.wrapper: root.data}, indent=1).encode()


def as_xml(root):
    element = _xml(root.wrapper, root.data)
    element.set("xmlns", f"http://www.battlescribe.net/schema/{root.wrapper}Schema")
    ElementTree.indent(element)
    return ElementTree.tostring(element, "utf-8", xml_declaration=True)


def _xml(tag, data):
    element = ElementTree.Element(tag)
    for key, value in data.items():
        if isinstance(value, list):
            singular = key.removeprefix("shared").replace("ies", "ys")[:-1]
            children = (_xml(singular[0].lower() + singular[1:], child) for child in value)
            ElementTree.SubElement(element, key).extend(children)
        elif key == "$text":
            element.text = str(value)
        elif key in ("description", "customNotes"):
            ElementTree.SubElement(element, key).text = value
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()
