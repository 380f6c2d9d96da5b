"""Tells the profiles of BattleScribe data that are rules, such as abilities, from those that are rows of figures."""

import re
from functools import lru_cache

from listbuilder.catalog.model import Catalog, Profile, Rule, RuleUse
from listbuilder.catalog.text import Text
from listbuilder.validator import Fielded

FIGURE_LETTERS = 12  # A value of no more letters than this can stand in a column.

_FEW_FIGURES = 3
_SENTENCE_LETTERS = 60
_EMPTY = ("", "-", "–", "—")
_STRESS_MARKS = re.compile(r"\*\*|\^\^")  # The data marks bold type and small capitals with these.


def values_of(catalog: Catalog, profile: Profile) -> dict[str, str]:
    """Returns a profile's values by the names of their columns. One that says nothing is empty."""
    values = ((catalog.stats[id].name, plain(catalog.stats[id].show(value))) for id, value in profile.stats.items())
    return {name: "" if value in _EMPTY else value for name, value in values}


def is_prose(values: dict[str, str]) -> bool:
    """Tells whether these values are a rule: there is only one, or there is a sentence and hardly a figure."""
    figures = sum(0 < len(value) <= FIGURE_LETTERS for value in values.values())
    longest = max(map(len, values.values()), default=0)
    return len(values) <= 1 or (longest > 0 and not figures) or (figures < _FEW_FIGURES and longest > _SENTENCE_LETTERS)


def prose_rules(catalog: Catalog, node: Fielded) -> list[RuleUse]:
    """Returns a selection's rules, after those of its profiles that are rules too."""
    texts = []
    for profile in node.profiles:
        if is_prose(values := values_of(catalog, profile)):
            texts.append((profile.name, labelled_values({name: value for name, value in values.items() if value})))
    texts += [(use.rule.name, use.rule.text) for use in node.rules]
    return [RuleUse(_rule(plain(name), re.sub(r"\n\s*\n", "\n", plain(text))), None) for name, text in texts]


def labelled_values(values: dict[str, str]) -> str:
    """Runs values together, each after its name. A lone text needs no name."""
    if len(values) == 1 and len(text := next(iter(values.values()))) > FIGURE_LETTERS:
        return text
    return " · ".join(f"{name}: {value}" for name, value in values.items())


def plain(text: str) -> str:
    """Returns the text without the data's marks of stress."""
    return _STRESS_MARKS.sub("", text).strip()


@lru_cache(maxsize=4096)
def _rule(name: str, text: str) -> Rule:
    """Returns the one rule with these words, so that it is shown once however many options bring it."""
    return Rule(id="", name=Text.of(name), text=Text.of(text), when=None)
