"""The words that a catalog supplies, each in as many languages as its author wrote."""

import re
from collections.abc import Mapping

from listbuilder.messages import ENGLISH, Argument, Layout, Message, Plural, local
from listbuilder.messages.plurals import plural_category
from listbuilder.numbers import Number, show_number

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Text(str):
    """Text in several languages. As a plain string it is the English, or the first language if there is no English."""

    __slots__ = ("translations",)
    translations: Mapping[str, str]

    @classmethod
    def of(cls, translations: str | Mapping[str, str]) -> "Text":
        if isinstance(translations, str):
            translations = {ENGLISH: translations}
        text = cls(translations.get(ENGLISH) or next(iter(translations.values()), ""))
        text.translations = translations
        return text

    def local(self, language: str | None) -> str:
        return self.translations.get(language or ENGLISH) or str(self)


NO_TEXT = Text.of("")


def name_from(id: str) -> Text:
    """Makes the name of something that states none, such as "Royal guard" for `royal-guard`."""
    return Text.of((id[:1].upper() + id[1:]).replace("-", " "))


class PointsName(Text):
    """The word "points" or "point". In a language that the catalog lacks, it is the program's own word."""

    __slots__ = ()

    def local(self, language: str | None) -> str:
        # Translators: what lists are built with, where no number stands before it.
        own = Message("points") if self == "points" else Message("point")
        return self.translations.get(language or ENGLISH) or own.local(language)


def resource_name(name: Text) -> Text:
    return PointsName.of(name.translations) if name in ("points", "point") else name


class NumberWithNoun(Layout):
    """A number with a noun after it. In a language for which `plurals` has forms, the number picks among them."""

    __slots__ = ("number", "plurals")

    def __init__(self, number: Number, noun: Text, plurals: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__("{number} {noun}", number=number, noun=noun)
        self.number = number
        self.plurals = plurals

    def local(self, language: str | None) -> str:
        noun = self.arguments["noun"]
        if isinstance(noun, PointsName) and (language or ENGLISH) not in noun.translations:
            return Plural("{count} point", "{count} points", count=self.number).local(language)
        forms = self.plurals.get(language or ENGLISH)
        form = forms and forms.get(plural_category(self.number, language or ENGLISH))
        return f"{show_number(self.number)} {form}" if form else super().local(language)


class AuthorMessage(Layout):
    """A message that a catalog words itself. Braces that name no argument are plain text in it."""

    __slots__ = ("text",)

    def __init__(self, text: Text, /, **arguments: Argument) -> None:
        super().__init__(text, **arguments)
        self.text = text

    def local(self, language: str | None) -> str:
        """Where the author did not translate the text, the arguments stay untranslated too."""
        spoken = language if language in self.text.translations else ENGLISH
        return _PLACEHOLDER.sub(
            lambda match: local(self.arguments.get(match[1], match[0]), spoken), self.text.local(spoken)
        )
