"""Lets loading go on past a mistake, so that one run reports all the mistakes that are not caused by another."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from listbuilder.catalog.layers import Layer
from listbuilder.catalog.schema import SECTIONS, CatalogData
from listbuilder.files.validation import validate
from listbuilder.names import nearest
from listbuilder.problems import Address, FileError, Problem, Source

# Without one of these keys, whole definitions are missing, and every mention of them would be reported too.
_STRUCTURE = (*SECTIONS, "id", "extends", "include", "add", "remove", "chooses")
_OFFERING = ("units", "options", "templates", "choices", "forces")
# A formula that calls one of these functions is checked against what the definitions of a section hold.
_CALLS = {"stats": "stat(", "tables": "lookup(", "choices": "chosen("}
_WORD = re.compile(r"[\w-]+")


class Faults:
    """The errors found so far in a catalog's files, and the parts of it that they leave in doubt."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.is_fatal = False  # So much is missing that nothing more can be checked.
        self.definitions: set[tuple[str, str]] = set()  # These are the section and id of each one with an error.
        self.words: set[str] = set()  # These stand in the faulty values, and may be meant as ids.

    def add_fatal(self, error: FileError) -> None:
        self.problems += error.problems
        self.is_fatal = True

    def valid_part(self, data: dict[str, Any], source: Source) -> CatalogData:
        """Validates a file. It notes each mistake and leaves out the key that has it, or raises if that is no use."""
        try:
            return validate(CatalogData, data, source)
        except FileError as error:
            mistakes = error.problems
        keys = {_faulty_key(problem) for problem in mistakes}
        for problem in mistakes:
            self.is_fatal |= _hides_definitions(problem, _value_at(data, problem.places[0].address))
            self.note(problem, data)
        for *table, key in keys:
            if isinstance(holder := _value_at(data, table), dict):
                holder.pop(key, None)
        try:
            return validate(CatalogData, data, source)
        except FileError:  # It has more mistakes than one validation reports.
            self.problems = [problem for problem in self.problems if problem.source is not source]
            raise FileError(*mistakes) from None

    def add_compiled(self, problems: Sequence[Problem], layers: Sequence[Layer]) -> None:
        """Notes the errors of compiling, without those that a key which was left out may have caused."""
        files = {layer.source: layer.data for layer in layers}
        # A choice that misspells one of its options has lost that option.
        addresses = (_without_add(problem.places[0].address) for problem in problems if problem.places)
        short = {("choices", str(at[1])) for at in addresses if at[:1] == ("choices",) and at[2:3] == ("options",)}
        earlier = self.definitions | short
        for problem in problems:
            data = files.get(problem.source) if problem.source else None
            self.note(problem, data, is_shown=not (earlier and _may_follow(problem, data, earlier)))

    def note(self, problem: Problem, data: Any, is_shown: bool = True) -> None:
        """Notes an error in the file that has this data."""
        if is_shown:
            self.problems.append(problem)
        if problem.places:
            self.words.update(_WORD.findall(repr(_value_at(data, _faulty_key(problem)))))
            if len(address := _without_add(problem.places[0].address)) > 1 and address[0] in SECTIONS:
                self.definitions.add((str(address[0]), str(address[1])))


def _without_add(address: Address) -> Address:
    return address[1:] if address[:1] == ("add",) else address


def _faulty_key(problem: Problem) -> Address:
    """Returns the address of the definition's key, or of the key at the top of the file, that holds the mistake."""
    address = problem.places[0].address
    inner = _without_add(address)
    return address[: len(address) - len(inner) + (3 if inner and inner[0] in SECTIONS else 1)]


def _value_at(data: Any, address: Iterable[str | int]) -> Any:
    """Follows the keys as far as they lead through tables."""
    for key in address:
        if not (isinstance(data, dict) and key in data):
            break
        data = data[key]
    return data


def _hides_definitions(problem: Problem, value: Any) -> bool:
    """Tells whether leaving out a faulty key may take definitions with it, as a misspelt [section] does."""
    address = problem.places[0].address
    key, is_unknown = str(address[-1]), problem.code == "unknown-key"
    if len(_without_add(address)) > 2 and _without_add(address)[0] in SECTIONS:
        return is_unknown and key in ("extends", "include", "remove", "chooses")  # It belongs at the top.
    if is_unknown and len(address) == 1:
        return isinstance(value, dict) or nearest(key, CatalogData.__annotations__) in _STRUCTURE
    return address[0] in _STRUCTURE


def _may_follow(problem: Problem, data: Any, incomplete: set[tuple[str, str]]) -> bool:
    """Tells whether an error may be due only to a key that one of the `incomplete` definitions has lost."""
    if not problem.places:
        return False
    address, sections = _without_add(problem.places[0].address), {section for section, _ in incomplete}
    key = address[2] if len(address) > 2 else None
    if address[0] == "remove":
        return any(str(address[1]).startswith(f"{section}.{id}.") for section, id in incomplete)
    if key in ("changes", "without", "default"):
        return address[:2] in incomplete or not sections.isdisjoint(("templates", "choices"))
    if key == "factions" and problem.code == "bad-value":
        return not sections.isdisjoint(_OFFERING)
    if problem.code in ("missing-key", "min-above-max"):
        return address[:2] in incomplete or ("templates" in sections and address[0] in _OFFERING)
    if problem.code == "bad-value":
        return ("stats", address[-1]) in incomplete
    if problem.code == "bad-formula" and address[0] == "restrictions" and address[:2] in incomplete:
        return True  # What its formulas may read depends on its `each`.
    written = repr(_value_at(data, problem.places[0].address))
    return any(call in written for section, call in _CALLS.items() if section in sections)
