"""What an option or a force does, in a line for a hint, and the card of a force or of the list itself."""

from collections.abc import Mapping

from listbuilder.catalog import Entry
from listbuilder.catalog.formulas import Value
from listbuilder.editing import forces
from listbuilder.files.decoding import clean_line
from listbuilder.messages import local
from listbuilder.validator import Fielded, Report
from listbuilder.views.army_list import cost_text, label_of
from listbuilder.views.card import Card, Paragraph, unit_card
from listbuilder.views.card.prose import is_prose, plain, prose_rules, values_of


def description(report: Report, entry: Entry) -> str:
    """Returns an entry's text, the stats of its gear, and its rules."""
    language, gear = report.language, (report.catalog.gear[id] for id in entry.gear)
    parts = [
        local(entry.text, language),
        *(f"{local(item.name, language)}: {_stat_line(report, item.stats)}." for item in gear if item.stats),
        *(f"{use.title(language)}: {local(use.rule.text, language)}" for use in entry.rules),
    ]
    return " ".join(filter(None, parts))


def fielded_description(report: Report, node: Fielded) -> str:
    """Returns the profiles and the rules of a selection of BattleScribe data and of its options, the figures first."""
    catalog, nodes = report.catalog, (node, *node.walk()) if report.catalog.has_opaque_rules else ()
    figures = (
        f"{plain(profile.name)}: {', '.join(f'{name} {value}' for name, value in values.items() if value)}."
        for one in nodes
        for profile in one.profiles
        if not is_prose(values := values_of(catalog, profile))
    )
    rules = (f"{use.rule.name}: {use.rule.text}" for one in nodes for use in prose_rules(catalog, one))
    return clean_line(" ".join(dict.fromkeys((*figures, *rules))))


def card_view(report: Report, node: Fielded) -> Card | None:
    """Returns the card of a unit, a force or the list. A list that has chosen nothing has none."""
    if not forces.is_place(node):
        return unit_card(report, node)
    language, options = report.language, forces.options_of(report, node)
    if not (node.address or options):
        return None
    own = description(report, node.entry) if node.address and node.entry else ""
    chosen = (one for option in options for one in (option, *option.walk()))
    texts = [(local(one.kind, language), description(report, one.entry)) for one in chosen if one.entry]
    if report.catalog.has_opaque_rules:
        texts += [(use.rule.name, use.rule.text) for use in prose_rules(report.catalog, node)]
    blocks = [Paragraph(text, f"{name}:" if text else name) for name, text in texts]
    return Card(
        title=label_of(node, language),
        cost=cost_text([node]),
        cost_name=local(report.catalog.resource.name, language),
        blocks=(Paragraph(own), *blocks) if own else tuple(blocks),
    )


def _stat_line(report: Report, values: Mapping[str, Value]) -> str:
    language, stats = report.language, (report.catalog.stats[id] for id in values)
    shown = (stat for stat in stats if stat.placement != "hidden")
    return ", ".join(f"{local(stat.name, language)} {stat.show(values[stat.id], language)}" for stat in shown)
