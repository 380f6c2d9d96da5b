"""Text in several languages."""

from collections.abc import Mapping

FALLBACK_LANGUAGE = "en"


class Text(str):
    """Reads as its English, or as its first language where it has no English."""

    __slots__ = ("translations",)
    translations: Mapping[str, str]

    @classmethod
    def of(cls, translations: str | Mapping[str, str]) -> "Text":
        if isinstance(translations, str):
            translations = {FALLBACK_LANGUAGE: translations}
        text = cls(translations.get(FALLBACK_LANGUAGE) or next(iter(translations.values()), ""))
        text.translations = translations
        return text

    def local(self, language: str | None) -> str:
        return self.translations.get(language or FALLBACK_LANGUAGE) or str(self)


NO_TEXT = Text.of("")
