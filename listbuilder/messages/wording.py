"""Messages with named arguments, which are put into words only when they are shown."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Protocol

from listbuilder.messages.translations import ENGLISH, translations_for
from listbuilder.numbers import Number, show_number


class Localizable(Protocol):
    """Anything that has words in several languages, such as a message or a catalog's name for a unit."""

    def local(self, language: str | None) -> str: ...


Wording = Localizable | str
"""A plain `str` is the same in every language, like a name that the player typed."""

Argument = Wording | Number


def local(wording: Argument, language: str | None) -> str:
    """Puts wording or a number into a language. None stands for English."""
    if isinstance(wording, int | Fraction):
        return show_number(wording)
    # A catalog's names are strings that also have `local`, so the type alone does not tell them from plain text.
    return wording.local(language) if hasattr(wording, "local") else wording


def capitalize(text: str) -> str:
    """Makes the first letter a capital. Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


class Layout:
    """Sets arguments side by side with punctuation alone, as in `{name}: {reason}`. It has no words to translate."""

    __slots__ = ("_hash", "arguments", "template")

    def __init__(self, template: str, /, **arguments: Argument) -> None:
        self.template = template
        self.arguments: Mapping[str, Argument] = arguments
        self._hash: int | None = None

    def local(self, language: str | None) -> str:
        return self._fill(self.template, language)

    def _fill(self, template: str, language: str | None) -> str:
        # Whole numbers stay numbers, so that a template may group their digits with {limit:,}.
        return template.format_map(
            {name: value if type(value) is int else local(value, language) for name, value in self.arguments.items()}
        )

    def __str__(self) -> str:
        return self.local(None)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and (self.template, self.arguments) == (other.template, other.arguments)

    def __hash__(self) -> int:
        if self._hash is None:  # Messages nest deeply, and a batch looks each problem up many times.
            self._hash = hash((self.template, frozenset(self.arguments.items())))
        return self._hash


class Message(Layout):
    """A whole sentence or label. Its template must be a string literal, as Babel collects those for translators."""

    __slots__ = ()

    def local(self, language: str | None) -> str:
        """Without a translation, the arguments are English too, so that the sentence does not mix languages."""
        translations = translations_for(language) if language else None
        if translations and (translated := translations.gettext(self.template)):
            return self._fill(translated, language)
        return self._fill(self.template, ENGLISH)


class Plural(Layout):
    """A message whose form depends on its argument `count`. Both templates must be string literals."""

    __slots__ = ("_form_count", "_plural_template")

    def __init__(self, singular: str, plural: str, /, *, count: Number, **arguments: Argument) -> None:
        super().__init__(singular, count=count, **arguments)
        self._plural_template = plural
        # gettext knows only whole numbers. A fraction takes the same form as two does, in Russian as well.
        self._form_count = abs(count.numerator) if count.denominator == 1 else 2

    def local(self, language: str | None) -> str:
        translations = translations_for(language) if language else None
        if translations and (form := translations.ngettext(self.template, self._plural_template, self._form_count)):
            return self._fill(form, language)
        return self._fill(self.template if self._form_count == 1 else self._plural_template, ENGLISH)


class Joined(Layout):
    """Any number of parts with a separator between them, as `str.join` gives for plain text."""

    __slots__ = ()

    def __init__(self, separator: str, parts: Iterable[Argument]) -> None:
        arguments = {f"part{index}": part for index, part in enumerate(parts)}
        super().__init__(separator.join(f"{{{name}}}" for name in arguments), **arguments)

    def __bool__(self) -> bool:
        return bool(self.arguments)
