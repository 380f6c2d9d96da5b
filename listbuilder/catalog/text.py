"""Text in several languages."""

import re
from collections.abc import Mapping

from listbuilder.messages import ENGLISH, Argument, Layout, local

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Text(str):
    """Reads as its English, or as its first language where it has no English."""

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
