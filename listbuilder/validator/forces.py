"""Finds the force that each unit, and each force within another, says that it stands in."""

from listbuilder import limits
from listbuilder.messages import Message, Wording, did_you_mean
from listbuilder.names import fold, nearest
from listbuilder.problems import Address
from listbuilder.roster import Selection
from listbuilder.validator.state import CheckState


class ForceFinder:
    """Looks up a `within`. A force answers to its own name, or else to the names of its kind."""

    def __init__(self, state: CheckState) -> None:
        self.state = state
        self._refused: set[str] = set()
        by_name: dict[str, list[int]] = {}
        by_kind: dict[str, list[int]] = {}
        for position, force in enumerate(state.roster.forces):
            kind = state.catalog.forces.find(force.id)
            kind_names = set(map(fold, kind.spellings if kind else [force.id]))
            for name in kind_names:
                by_kind.setdefault(name, []).append(position)
            for name in [fold(force.name)] if force.name else kind_names:
                by_name.setdefault(name, []).append(position)
        self._positions = by_kind | by_name

    def find(self, selection: Selection, address: Address) -> int | None:
        """Returns the position of the force that a selection stands in. If there is no such force, it reports that."""
        if not (typed := selection.within):
            return None
        positions = self._positions.get(fold(typed), [])
        if len(positions) == 1:
            return positions[0]
        if fold(typed) in self._refused:  # The first unit that named it has the problem.
            return None
        self._refused.add(fold(typed))
        if positions:
            wording = Message('several forces are called "{name}"', name=typed)
            self.refuse(address, wording, Message("give each a name of its own"))
        else:
            names = [force.name or force.id for force in self.state.roster.forces]
            close = nearest(typed, names)
            advice = did_you_mean(close) if close else Message("add that force to the list, or name one that it has")
            self.refuse(address, Message('the list has no force "{name}"', name=typed), advice)
        return None

    def refuse(self, address: Address, wording: Wording, advice: Wording) -> None:
        self.state.has_lost_force = True
        self.state.report("unknown-force", wording, (*address, "within"), advice=advice)


def outermost_first(state: CheckState, finder: ForceFinder) -> list[tuple[int, int | None]]:
    """Returns the position of each force with that of the force around it. An outer force comes before an inner one."""
    forces = state.roster.forces
    outer = [finder.find(force, ("forces", position)) for position, force in enumerate(forces)]

    def depth(position: int) -> int:
        """Counts the forces around one, and stops past the limit, as a circle of forces would never end."""
        levels, around = 0, outer[position]
        while around is not None and levels <= limits.NESTING:
            levels, around = levels + 1, outer[around]
        return levels

    for position, force in enumerate(forces):
        if depth(position) > limits.NESTING:
            outer[position] = None
            wording = Message(
                'the force "{name}" stands within itself, or within more than {limit} others',
                name=force.name or force.id,
                limit=limits.NESTING,
            )
            finder.refuse(("forces", position), wording, Message("move it out of the force that it is in"))
    return [(position, outer[position]) for position in sorted(range(len(forces)), key=depth)]
