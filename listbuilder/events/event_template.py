"""Makes the text of a new event file, in which comments and examples explain each key."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

import tomli_w

from listbuilder.catalog.loading import reference_for
from listbuilder.catalog.model import Catalog
from listbuilder.files.decoding import clean_line
from listbuilder.files.toml import FORMAT
from listbuilder.messages import Joined, Message, Wording, all_of, either, local
from listbuilder.numbers import Number

_COMMENT_WIDTH = 118


def event_template(path: Path, catalog: Catalog, name: str, limit: Number | None, language: str | None) -> str:
    """Returns an event file for a game, with comments in the language, and with examples that work as they stand."""

    def comment(*sentences: Wording) -> str:
        text = clean_line(local(Joined(" ", sentences), language))
        return "\n".join(f"# {line}" for line in textwrap.wrap(text, _COMMENT_WIDTH, break_on_hyphens=False))

    def example(values: Iterable[str]) -> str:
        return comment(Message("For example: {example}", example=f"[{', '.join(map(_literal, values))}]"))

    def reason(sentence: Message) -> str:
        return f"# reason = {_literal(sentence.local(language))}"

    offered = catalog.resource.limits
    limit = limit or max(offered, default=None)
    about_limit = [Message("The most that a list may cost, whatever the list itself says.")]
    if offered:
        about_limit.append(Message("The game offers {limits}.", limits=either(offered)))
    command = f"listbuilder check --event {path.name} LIST"
    lines = [
        comment(
            Message(
                'An event\'s rules. Send this file to the players: "{command}" gives them your verdict.',
                command=command,
            )
        ),
        comment(Message("A line that starts with # is a comment. Remove the # from an example to use it.")),
        f"format = {FORMAT}",
        f"name = {_literal(clean_line(name))}",
        f"catalog = {_literal(reference_for(catalog, path.parent))}",
        "",
        comment(
            Message("Any other version of the catalog is refused, so that no price changes after the lists are in.")
        ),
        f"catalog-version = {_literal(catalog.version)}" if catalog.version else '# catalog-version = "1.0"',
        "",
        comment(*about_limit),
        f"limit = {_literal(limit)}" if limit else "# limit = 1000",
        "",
        comment(
            Message(
                'Units, options or tags that may not be taken, by id or name. "listbuilder catalog show" lists them.'
            )
        ),
        example(_bannable(catalog)[-1:]),
        "ban = []",
        "",
        comment(Message("Who is expected, so that a check can tell who is missing. With no names, anybody may enter.")),
        example(["Kovács Őrs", "Aino Mäkelä"]),
        comment(Message("An entrant may also have other names, an address for the replies, and a language:")),
        '#   { name = "Kovács Őrs", aliases = ["Örsi"], email = "ors@example.org", language = "hu" }',
        "entrants = []",
        "",
        comment(
            Message("An e-mail or a form's row that comes after this is marked as late. The end is its time zone.")
        ),
        '# deadline = "2030-05-31 23:59 +02:00"',
        "",
        comment(Message("A later e-mail from the same address replaces the earlier one, as a form's later row does.")),
        "mail-corrections = true",
        "",
    ]
    restrictions = catalog.merged.data.get("restrictions", {})
    if restrictions:
        lines += [
            comment(Message("Switch off restrictions of the game. It has {ids}.", ids=all_of(restrictions))),
            f"# remove = [{_literal(f'restrictions.{next(iter(restrictions))}')}]",
            "",
        ]
    lines += [
        comment(
            Message("Everything below here stands under a [heading]. Keep the lines above at the top of the file.")
        ),
        "",
    ]
    bounds = [(id, key, keys[key]) for id, keys in restrictions.items() for key in ("max", "min") if key in keys]
    if bounds:
        id, key, value = min(bounds, key=lambda bound: isinstance(bound[2], str))  # A number is plainer than a formula.
        lines += [
            comment(Message("Restate a restriction of the game. What you leave out stays as it is.")),
            f"# [restrictions.{_key(id)}]",
            f"# {key} = {_literal(value)}",
            reason(Message("Say here what the rule is at this event.")),
            "",
        ]
    own_restriction = [
        comment(Message("Add a restriction of your own:")),
        "# [restrictions.three-of-a-kind]",
        '# each = "unit"',
        '# per = "kind"',
        '# measure = "kind.count()"',
        "# max = 3",
        reason(Message("No unit may be taken more than three times.")),
        "",
    ]
    player_restriction = [
        comment(Message("Add a limit or a restriction for all the lists of one player together:")),
        "# [per-player.restrictions.no-unit-twice]",
        '# each = "unit"',
        '# per = "kind"',
        '# measure = "kind.count()"',
        "# max = 1",
        "",
    ]
    if catalog.has_opaque_rules:  # With BattleScribe data an event can set only limits and bans.
        own_restriction = player_restriction = []
    lines += [
        *own_restriction,
        comment(
            Message(
                "Ask each player for several lists. A list's label goes in its file's name, or in a form's heading."
            ),
            Message("A list with no limit here has the one above."),
        ),
        "# [lists.small]",
        f"# limit = {_literal(min(offered, default=500))}",
        "# [lists.large]",
        "",
        *player_restriction,
        comment(
            Message("For doubles or teams, give their size, and any limit or restriction that the members share."),
            Message("Leave out [teams] if a form asks each player for the team."),
        ),
        "# [per-team]",
        "# size = 2",
        f"# limit = {_literal(limit or 1500)}",
        "# [teams]",
        '# "Green Giants" = ["Kovács Őrs", "Aino Mäkelä"]',
        "",
        comment(
            Message(
                'Decisions go below: "{accept}" accepts a list that needs a look, and "{waive}" waives one problem.',
                accept="listbuilder event accept",
                waive="listbuilder event waive",
            ),
            Message("Leave them, and the entrants' addresses, out of the copy that you send to the players."),
        ),
    ]
    return "\n".join(lines) + "\n"


def _bannable(catalog: Catalog) -> list[str]:
    """Returns names that an event could ban. Of BattleScribe data it gives the factions, which are quick to find."""
    if catalog.has_opaque_rules:
        return [str(faction.name) for choice in catalog.choices.values() for faction in choice.options.values()]
    return list(catalog.units)


def _literal(value: Number | str) -> str:
    """Returns a value as TOML writes it."""
    plain = value if isinstance(value, int | str) else str(value)
    return tomli_w.dumps({"key": plain}).removeprefix("key = ").removesuffix("\n")


def _key(id: str) -> str:
    """Returns an id as a TOML key, in quotes if it needs them."""
    return tomli_w.dumps({id: 0}).removesuffix(" = 0\n")
