"""Finds the instance that a query's scope means."""

from listbuilder.validator.battlescribe.instances import Instance

_TYPE_SCOPES = {"unit": ("unit",), "model": ("model",), "upgrade": ("upgrade",), "model-or-unit": ("model", "unit")}


class Scopes:
    def __init__(self, roster: Instance, is_new_recruit: bool) -> None:
        self._roster = roster
        self._is_new_recruit = is_new_recruit
        self.showing: Instance | None = None  # The profiles or the rules of this instance are being worked out.
        self._parts: dict[tuple[Instance, str | None], Instance] = {}

    def forget_categories(self) -> None:
        self._parts.clear()

    def find(self, name: str, here: Instance) -> Instance | None:
        """Returns the instance that a scope means from here, or None if there is none."""
        match name:
            # Saved rosters show that in BattleScribe a profile's parent is the selection that has it.
            case "parent" if here is self.showing and here.children and not self._is_new_recruit:
                return here
            case "parent" | "ancestor":  # Counting has no meaning among ancestors; both programs count in the parent.
                return here.parent
            case "roster":
                return self._roster
            case "force" | "primary-catalogue":
                return here.force
            case "self":
                return here
            case "root-entry":
                return here.top
            case "primary-category":
                return self._filed_alike(here)
            case "group":
                return _nearest_group(here)
        if types := _TYPE_SCOPES.get(name.removesuffix("-self")):
            around = (one for one in here.upwards() if one is not here or name.endswith("-self"))
            return next((one for one in around if one.definition and one.definition.type in types), None)
        found = next((one for one in here.upwards() if name in one.labels), None)
        if not found and self._is_new_recruit and (force := here.force):
            return next((one for one in force.children if name in one.labels), None)
        return found

    def _filed_alike(self, here: Instance) -> Instance | None:
        """Returns the part of the force that has the primary category of the top-level selection."""
        force, top = here.force, here.top
        if not (force and top):
            return None
        if (force, top.primary) not in self._parts:
            part = self._parts[force, top.primary] = Instance("part", force, force.node)
            part.children = [child for child in force.children if child.primary == top.primary]
            part.primary, part.labels = top.primary, frozenset([top.primary or ""])
        return self._parts[force, top.primary]


def _nearest_group(here: Instance) -> Instance | None:
    member = next((one for one in here.upwards() if one.offer and one.offer.around), None)
    if not (member and member.offer and (holder := member.parent)):
        return None
    choice = member.offer.around[-1]
    group = Instance("part", holder, holder.node, choice.definition, holder.number)
    group.children = [child for child in holder.children if child.offer and choice in child.offer.around]
    group.labels = frozenset(choice.definition.path)
    return group
