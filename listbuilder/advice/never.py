"""The units and options that no legal list can hold. It warns only of what it can prove."""

from collections.abc import Iterator, Sequence
from itertools import islice

from listbuilder.advice.exhaustive import Variants
from listbuilder.advice.judge import Cap, Judge
from listbuilder.advice.menu import Menu
from listbuilder.advice.spans import Bound
from listbuilder.advice.work import ShouldStop, Work
from listbuilder.catalog.context import problem_at
from listbuilder.catalog.dependencies import family
from listbuilder.catalog.entries import address_of
from listbuilder.catalog.formulas import MODELS
from listbuilder.catalog.model import EVERY_UNIT, Catalog, Choice, Entry
from listbuilder.limits import NESTING
from listbuilder.numbers import Number, exact, show_number
from listbuilder.problems import Problem
from listbuilder.roster import Roster, Selection
from listbuilder.validator import check

_MOST_PATHS = 500  # To the options of one unit.
_UNIT_PERCENT = 20  # Of the work that is left, for the ways to build one unit.
_IS_BANNED = " is banned"

Path = tuple[Entry, ...]  # A unit, one of its options, one of that option's, and so on.


def never_legal(
    catalog: Catalog, limit: Number | None = None, *, language: str | None = None, should_stop: ShouldStop = None
) -> list[Problem]:
    """A warning for each; with no limit, for each that is out of reach at every limit that the catalog offers.

    The options of a unit that is itself never legal are not listed.
    """
    offered = sorted(catalog.resource.limits, reverse=True)
    limits: Sequence[Number | None] = [limit] if limit is not None or not offered else offered
    provers = [_Prover(catalog, each, language, should_stop) for each in limits]
    at = "" if limits[0] is None else f" at {catalog.resource.show(limits[0], language)}"
    if len(limits) > 1:
        at = f", even{at}"
    problems = []
    for unit in catalog.units.values():
        if should_stop and should_stop():
            break
        reasons = provers[0].reasons(unit)
        for prover in provers[1:]:
            others = prover.reasons(unit) if reasons else {}
            if None in reasons and None not in others:  # Where the unit is out of reach, so are all its options.
                reasons = others
            elif None not in others:
                reasons = {option: reason for option, reason in reasons.items() if option in others}
        for option, reason in reasons.items():
            title = unit.name.local(language) + (f" with {option.name.local(language)}" if option else "")
            subject = f"{unit.id}/{option.id}" if option else unit.id
            address = (*address_of(unit), "options") if option else address_of(unit)
            message = f"no legal list can hold {title}{'' if reason.endswith(_IS_BANNED) else at}: {reason}"
            data = catalog.merged.data
            problems.append(problem_at(catalog.layers, data, address, "never-legal", message, None, "warning", subject))
    return problems


class _Prover:
    def __init__(self, catalog: Catalog, limit: Number | None, language: str | None, should_stop: ShouldStop) -> None:
        empty = check(Roster(), catalog, limit=limit, language=language)
        self.judge = judge = Judge(empty, Work(should_stop), is_limit_known=limit is not None)
        self.catalog = catalog
        self.language = language
        self.caps = [cap for cap in judge.caps if not isinstance(cap.most, float)]
        self.ruled = {
            label for rule in catalog.restrictions.values() if judge.reach.is_own(rule) for label in rule.each or ()
        }

    def reasons(self, unit: Entry) -> dict[Entry | None, str]:
        """By option; or under None alone, for the unit itself."""
        if reason := self._out_of_reach((unit,)):
            return {None: reason}
        paths = list(islice(self._paths(unit), _MOST_PATHS))
        possible = {path[-1] for path, reason in paths if not reason}
        if len(paths) == _MOST_PATHS:  # A path that was not followed may lead to any of the deeper ones.
            deeper = {option for member in family(unit)[1:] for option in member.options.values()}
            possible |= deeper | (set(unit.options.values()) if unit in deeper else set())
        reasons: dict[Entry | None, str] = {p[-1]: why for p, why in paths if why and p[-1] not in possible}
        with self.judge.work.share(_UNIT_PERCENT):
            found = self._unbuildable(unit, [path for path, reason in paths if not reason])
            return found if None in found else reasons | found
        return reasons

    def _paths(self, unit: Entry) -> Iterator[tuple[Path, str | None]]:
        """Each with why it is out of reach; those are followed no further."""
        open_paths: list[Path] = [(unit,)]
        for path in open_paths:
            for option in path[-1].options.values() if len(path) <= NESTING else ():
                reason = self._out_of_reach((*path, option))
                yield (*path, option), reason
                open_paths += [] if reason else [(*path, option)]

    def _out_of_reach(self, path: Path) -> str | None:
        """From the bans, and from the least that it can cost."""
        entry, floors = path[-1], self.judge.floors
        if not self.catalog.banned.isdisjoint((entry.id, *entry.tags)):
            return entry.name.local(self.language) + _IS_BANNED
        holder = path[-2] if path[1:] else self.catalog.root
        offers: list[Entry | Choice] = [entry, *(choice for choice in holder.choices if entry.id in choice.options)]
        for offer in offers:
            if floors.room(offer, holder) < 1:
                return f"the most allowed of {offer.name.local(self.language)} is 0"
        if not floors.sizes(entry):
            return f"no size of {entry.name.local(self.language)} is allowed"
        for cap in self.caps:
            least = self._least(path, cap)
            if least is not None and not isinstance(least, float) and least > cap.most:
                return self._excess(cap, least)
        return None

    def _least(self, path: Path, cap: Cap) -> Bound | None:
        """Of a list that holds the path."""
        query, floors = cap.query, self.judge.floors
        if query.has_condition:
            return None
        if query.labels is None:
            return floors.least((self.catalog.root, *path), query.summing) if query.summing else 1
        labelled = [not query.labels.isdisjoint((entry.id, *entry.tags)) for entry in path]
        labelled[0] |= EVERY_UNIT in query.labels
        if query.summing is None:
            return sum(labelled) or None
        if not any(labelled) or not self.judge.only_rises(cap):
            return None
        first = labelled.index(True)
        # A holder that is granted the tag would be summed in its place, with whatever its other options take off.
        if any(query.labels & self.judge.reach.labels(holder) for holder in path[:first]):
            return None
        return floors.least(path[first:], query.summing)

    def _excess(self, cap: Cap, least: Number) -> str:
        gauge, summing = cap.gauge, cap.query.summing
        amount = gauge.resource.show(least, self.language) if gauge.resource else show_number(least)
        amount += " models" if summing == MODELS else ""
        what = "the list" if cap.position < len(self.catalog.resources) else gauge.label(self.language)
        return f"{what} would come to at least {amount}, but the most allowed is {show_number(exact(cap.most))}"

    def _unbuildable(self, unit: Entry, paths: list[Path]) -> dict[Entry | None, str]:
        """From checking every way to build the unit, where the plainest way is not enough."""
        judge = self.judge
        suspects = [path for path in ((unit,), *paths) if any(map(self._has_conditions, path))]
        if not suspects or any(member.asks or member.blanks for member in family(unit)):
            return {}  # What a player fills in might meet any condition.
        if not judge.reach.is_self_contained(unit):
            return {}
        possible = {path[-1] for path in suspects if not self._fault(self._plainest(path))}
        unseen = {path[-1]: "" for path in suspects if path[-1] not in possible}
        menu = Menu(judge=judge, only_adds=True)
        for line in Variants(menu.new_lines(unit), menu.steps) if unseen else ():
            ids = set(_ids_in(line.units[0]))
            for entry in [entry for entry in unseen if entry.id in ids]:
                if fault := self._fault(line.units[0]):
                    unseen[entry] = unseen[entry] or fault
                else:
                    del unseen[entry]
            if not unseen:
                break
        if menu.left_out or menu.unbounded:
            return {}
        return {None: unseen[unit]} if unseen.get(unit) else {entry: why for entry, why in unseen.items() if why}

    def _plainest(self, path: Path) -> Selection:
        """Each entry holds just the next, in its largest size."""
        least, most = self.judge.floors.sizes(path[0])[-1]
        size = least if isinstance(most, float) else int(most)
        return Selection(id=path[0].id, size=size or None, options=(self._plainest(path[1:]),) if path[1:] else ())

    def _fault(self, unit: Selection) -> str | None:
        assay = self.judge.assay(unit)
        if assay.faults:
            return assay.faults[0].message
        for cap in self.caps:
            if assay.figures[cap.position] > cap.most and self.judge.only_rises(cap):
                return self._excess(cap, assay.figures[cap.position])
        return None

    def _has_conditions(self, entry: Entry) -> bool:
        bounds = [entry.max, entry.size.min, entry.size.max, *(choice.max for choice in entry.choices)]
        is_plain = all(bound is None or bound.is_constant for bound in bounds) and not entry.when
        is_demanding = entry.required_options or any(choice.min for choice in entry.choices) or entry.replaces
        labels = self.judge.reach.labels(entry)
        is_barred = any(cap.query.has_condition and cap.most < 1 for cap in self.caps)
        return bool(is_demanding or is_barred) or not (
            is_plain and labels.isdisjoint(self.ruled) and labels.isdisjoint(self.catalog.banned)
        )


def _ids_in(selection: Selection) -> Iterator[str]:
    yield selection.id
    for option in selection.options:
        yield from _ids_in(option)
