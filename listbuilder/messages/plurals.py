"""The plural categories of a language, such as "one", "few" and "many", for words that a catalog supplies."""

from listbuilder.numbers import Number, plain_number


def plural_categories(language: str) -> frozenset[str]:
    """Returns the categories that a language has, or none if Babel does not know the language."""
    import babel  # Most catalogs give no plural forms, and need not wait for it to load.

    try:
        return babel.Locale.parse(language, sep="-").plural_form.tags | {"other"}
    except (ValueError, babel.UnknownLocaleError):
        return frozenset()


def plural_category(number: Number, language: str) -> str:
    import babel

    return babel.Locale.parse(language, sep="-").plural_form(plain_number(number))
