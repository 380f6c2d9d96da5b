"""Writes a checked list of BattleScribe data as a .rosz, which BattleScribe and New Recruit open."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from listbuilder.catalog.battlescribe.entries import DataEntry
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.messages import Message, local
from listbuilder.numbers import Number, plain_number
from listbuilder.problems import file_error
from listbuilder.roster import NEW_RECRUIT
from listbuilder.validator import Fielded, Report
from listbuilder.validator.battlescribe.fielded import DataFielded
from listbuilder.validator.battlescribe.instances import Instance

_NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"


def write_rosz(report: Report, name: str) -> bytes:
    """Returns the file to be called `name`. Raises `FileError` for a list that such a file cannot hold whole."""
    game = report.catalog
    if not isinstance(game, Game):
        message = Message("only a list of BattleScribe or New Recruit data can be written as a roster")
        raise file_error("cannot-write", name, message, Message("export it as .pdf, .txt or .toml"))
    if not report.root.is_priced or any(
        node.selection.size not in (None, node.sizes[0][0]) for node in report.root.walk()
    ):
        message = Message("the list holds something that the data does not know, which a roster would lose")
        raise file_error("cannot-write", name, message, Message("mend that first, or export the list as .toml"))
    root = _RosterWriter(report, game).roster()
    indent(root)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(
            zipfile.ZipInfo("roster.ros"), tostring(root, "utf-8", xml_declaration=True), zipfile.ZIP_DEFLATED
        )
    return stream.getvalue()


class _RosterWriter:
    def __init__(self, report: Report, game: Game) -> None:
        self._report = report
        self._game = game
        self._ids = (f"{number:04x}-0000-0000-0000" for number in count(1))
        self._written: list[tuple[Instance, Element]] = []

    def roster(self) -> Element:
        report, game = self._report, self._game
        root = Element("roster", xmlns=_NAMESPACE, id=next(self._ids), name=report.roster.name or game.name)
        root.attrib |= {"battleScribeVersion": "2.03", "gameSystemId": game.id, "gameSystemName": game.name}
        root.set("gameSystemRevision", game.version)
        if report.roster.builder == NEW_RECRUIT:  # The list was judged by New Recruit's rules, and must be again.
            root.set("generatedBy", "listbuilder, from New Recruit")
        self._add_costs(root, "cost", report.totals)
        given = {gauge.id: gauge.max for gauge in report.caps if gauge.resource and gauge.max is not None}
        self._add_costs(root, "costLimit", given)
        _add_notes(root, report.roster.notes)
        self._add_forces(root, report.root.forces)
        self._add_attachments()
        return root

    def _add_forces(self, holder: Element, forces: Iterable[Fielded]) -> None:
        for force in forces:
            instance = force.instance if isinstance(force, DataFielded) else None
            assert instance and instance.faction and instance.definition
            faction = instance.faction
            element = self._add_described(holder, "force", force, "::".join(instance.definition.path))
            element.attrib |= {"catalogueId": faction.id, "catalogueRevision": faction.file.revision}
            element.set("catalogueName", faction.file.title)
            for unit in force.units:
                assert isinstance(unit, DataFielded)
                for copy in unit.instances:
                    self._add_selection(element, unit, copy, 1)
            self._add_forces(element, force.forces)

    def _add_selection(self, holder: Element, node: Fielded, instance: Instance, number: int) -> None:
        entry = instance.offer
        assert isinstance(entry, DataEntry) and instance.faction
        element = self._add_described(holder, "selection", node, instance.path)
        if entry.around:
            element.set("entryGroupId", instance.path_of(entry.around[-1]))
        element.attrib |= {"number": str(number), "type": entry.definition.type}
        self._written.append((instance, element))
        for option, child in zip(node.options, instance.children, strict=True):
            is_merged = number > 1 or _holds_only_collective(child)
            for _ in range(1 if is_merged else option.count):
                self._add_selection(element, option, child, number * option.count if is_merged else 1)
        self._add_costs(element, "cost", {id: number * cost for id, cost in instance.costs.items() if cost})
        for id in instance.categories:
            if category := instance.faction.categories.get(id):
                stored = _add(element, "categories", "category", id=next(self._ids), name=category.name, entryId=id)
                stored.set("primary", str(id == instance.primary).lower())

    def _add_attachments(self) -> None:
        ids = {instance: element.attrib["id"] for instance, element in reversed(self._written)}
        for instance, element in self._written:
            for association, target in instance.attachments:
                stored = _add(element, "associations", "association", name=association.name, to=ids[target])
                stored.set("associationId", association.id)

    def _add_described(self, holder: Element, tag: str, node: Fielded, path: str) -> Element:
        """Adds a force or a selection with its names, notes, rules and profiles."""
        element = _add(holder, f"{tag}s", tag, id=next(self._ids), name=local(node.kind, None), entryId=path)
        if node.selection.name:
            element.set("customName", node.selection.name)
        _add_notes(element, node.selection.notes)
        for use in node.rules:
            rule = _add(element, "rules", "rule", id=next(self._ids), name=use.rule.name, hidden="false")
            SubElement(rule, "description").text = use.rule.text
        for profile in node.profiles:
            row = _add(element, "profiles", "profile", id=profile.id, name=profile.name, hidden="false")
            row.attrib |= {"typeId": self._game.profile_types[profile.kind], "typeName": profile.kind}
            for id, value in profile.stats.items():
                cell = _add(row, "characteristics", "characteristic", name=self._game.stats[id].name, typeId=id)
                cell.text = str(value)
        return element

    def _add_costs(self, holder: Element, tag: str, amounts: Mapping[str, Number]) -> None:
        for id, amount in amounts.items():
            _add(holder, f"{tag}s", tag, name=self._game.resources[id].name, typeId=id, value=str(plain_number(amount)))


def _holds_only_collective(instance: Instance) -> bool:
    """BattleScribe keeps the copies of a selection in one node only then."""
    return all(one.definition and one.definition.is_collective for one in instance.below(True, False))


def _add(holder: Element, wrapper: str, tag: str, **attributes: str) -> Element:
    found = holder.find(wrapper)
    return SubElement(SubElement(holder, wrapper) if found is None else found, tag, attributes)


def _add_notes(holder: Element, notes: str | None) -> None:
    if notes:
        SubElement(holder, "customNotes").text = notes
