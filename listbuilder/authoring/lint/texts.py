"""Finds missing translations, and placeholders that would be printed as they stand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.catalog.schema import ODDS_SECTIONS, SECTIONS
from listbuilder.catalog.text import Text
from listbuilder.messages import ENGLISH, all_of, suggest
from listbuilder.problems import Address

_WORD = re.compile(r"[^\W\d_]{3,}")
_BRACES = re.compile(r"\{([^{}]*)\}")


def find_missing_translations(inspection: Inspection) -> Iterator[Finding]:
    """Warns once for each definition and language, however many of the definition's texts lack that language."""
    languages = inspection.catalog.languages
    if len(languages) < 2:
        return
    for address, data in _shown_definitions(inspection):
        texts = [(keys, text) for keys, text in _texts(data) if _has_words(text) and (address or keys != ("name",))]
        if address and "name" not in data and _shows_name(str(address[0]), data):
            texts.insert(0, (("name",), Text.of(str(address[1]))))
        profiles = data.get("profiles", {}).items()
        texts += [(("profiles", id), Text.of(id)) for id, profile in profiles if "name" not in profile]
        for language in languages:
            if lacking := [keys for keys, text in texts if language not in _languages_of(text, languages)]:
                keys = all_of(dict.fromkeys(str(keys[0]) for keys in lacking))
                owner = f'"{address[1]}"' if address else "the catalog"
                advice = (
                    f'write {{ {", ".join(f"{one} = …" for one in languages)} }}, or take "{language}" out of languages'
                )
                yield Finding(
                    (*address, *lacking[0]),
                    "missing-translation",
                    f'{owner} has no "{language}" translation of its {keys}',
                    advice,
                )


def find_unlisted_languages(inspection: Inspection) -> Iterator[Finding]:
    """Warns once of each language that `languages` lacks. It points at the last such text, as house rules come last."""
    known = {ENGLISH, *inspection.catalog.languages}
    places = {
        language: (*address, *keys)
        for address, data in _shown_definitions(inspection)
        for keys, text in _texts(data)
        for language in text.translations
        if language not in known
    }
    for language, address in places.items():
        message = f'this text is in "{language}", which is not among the catalog\'s languages'
        yield Finding(
            address, "unlisted-language", message, "correct the code, or add it to languages = […] at the top"
        )


def find_unknown_placeholders(inspection: Inspection) -> Iterator[Finding]:
    """Warns of each `{word}` in a restriction's texts that `check` does not fill in."""
    for restriction in inspection.catalog.restrictions.values():
        filled = ["unit", "actual", "allowed"] if restriction.measure else ["unit"]
        placeholders = [f"{{{name}}}" for name in filled]
        texts = {"message": restriction.message, "help": restriction.help, "reason": restriction.reason}
        for key, text in texts.items():
            for name in dict.fromkeys(name for one in text.translations.values() for name in _BRACES.findall(one)):
                if key == "reason":
                    advice = "only message and help have placeholders"
                elif name in filled:
                    continue
                else:
                    is_measure = name in ("actual", "allowed")
                    advice = "only a measure has one" if is_measure else str(suggest(name, placeholders))
                message = f"{{{name}}} is not filled in here, so players would see it as it stands"
                yield Finding(("restrictions", restriction.id, key), "unknown-placeholder", message, advice)


def _shown_definitions(inspection: Inspection) -> Iterator[tuple[Address, Mapping[str, Any]]]:
    """Yields the address and data of the catalog's own top keys, and of each definition without `print = false`."""
    data = inspection.data
    yield (), {key: value for key, value in data.items() if key not in (*SECTIONS, *ODDS_SECTIONS)}
    for section in (*SECTIONS, *ODDS_SECTIONS):
        for id, definition in data.get(section, {}).items():
            if definition.get("print", True):
                yield (section, id), definition


def _texts(value: Any, keys: Address = ()) -> Iterator[tuple[Address, Text]]:
    """Yields every translatable text within a value, with the keys that lead to it."""
    if isinstance(value, Text):
        yield keys, value
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            # A stat's plain value may be one of its declared words, which are translated where they are declared.
            if key not in ("stats", "sets") or (keys and keys[0] not in ("profiles", "changes")):
                yield from _texts(item, (*keys, key))


def _has_words(text: Text) -> bool:
    """Whether a text needs translating. Dice, measures and abbreviations are the same in every language."""
    return any(not word.isupper() for word in _WORD.findall(text))


def _languages_of(text: Text, languages: Sequence[str]) -> Sequence[str]:
    """Returns the languages that a text has. Plain text counts as English, or else as the catalog's first language."""
    given = [language for language, words in text.translations.items() if words]
    return languages[:1] if given == [ENGLISH] and ENGLISH not in languages else given


def _shows_name(section: str, data: Mapping[str, Any]) -> bool:
    """Whether a player ever sees the name of this definition."""
    if section == "restrictions":
        return "message" not in data or ("measure" in data and "each" not in data)
    if section == "effects":
        return "sets" in data or "adds" in data
    if section == "tags":
        return bool(data.get("category"))
    return section != "templates" and data.get("show") != "hidden"
