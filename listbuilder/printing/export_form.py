"""The fields of an editor's export form, and the print options that their values mean."""

from collections.abc import Mapping
from typing import Any

from listbuilder.messages import Message, Wording, local
from listbuilder.printing.options import PrintOptions, Section
from listbuilder.validator import Report
from listbuilder.views.forms import Field, language_field

_FORMATS: Mapping[str, Wording] = {
    ".pdf": "PDF",
    ".html": Message("Web page"),
    ".md": "Markdown",
    ".txt": Message("Text"),
    ".toml": "TOML",
}
_PAPERS: Mapping[str, Wording] = {"a4": "A4", "letter": "Letter"}
_CARD_SIZES: Mapping[str, Wording] = {
    # Translators: these are sizes of cards.
    "poker": Message("Poker"),
    "tarot": Message("Tarot"),
    "index": Message("Index card"),
    "none": Message("No cards"),
}
_SECTIONS: Mapping[Section, Message] = {
    "roster": Message("Print the roster"),
    "cards": Message("Print the cards"),
    "reference": Message("Print the reference"),
    "rules": Message("Print the rules"),
    "rulings": Message("Print the rulings"),
}


def export_fields(report: Report, last: Mapping[str, str]) -> tuple[list[Field], list[Field]]:
    """Returns the main fields and the further ones. `last` has the values that the player chose the time before."""
    language = report.language

    def choice(id: str, label: Message, labels: Mapping[str, Wording], help: Wording = "") -> Field:
        choices = tuple((value, local(text, language)) for value, text in labels.items())
        return Field(id, label.local(language), last.get(id, ""), local(help, language), "choice", choices)

    def switch(id: str, label: Message, default: str = "") -> Field:
        help = Message("Space turns it on or off.").local(language)
        return Field(id, label.local(language), last.get(id, default), help, "switch")

    format_help = Message("A PDF also holds the list itself, so it can be checked and opened again.")
    formats = {**_FORMATS, ".rosz": "BattleScribe"} if report.catalog.has_opaque_rules else _FORMATS
    main = [
        choice("format", Message("Format"), formats, format_help),
        choice("paper", Message("Paper"), _PAPERS),
        choice("cards", Message("Cards"), _CARD_SIZES),
    ]
    further = [
        language_field(report, language, ""),
        switch("black-and-white", Message("Black and white")),
        switch("card-each", Message("A card for every copy")),
        switch("backs", Message("Rules on the cards' backs")),
        switch("compact", Message("Use less paper")),
        *(switch(f"with-{section}", label, "on") for section, label in _SECTIONS.items()),
    ]
    return main, further


def print_options(values: Mapping[str, Any]) -> PrintOptions:
    """Returns the options for the text of each field by its id. The format and the language are not among them."""
    return PrintOptions(
        paper=values["paper"],
        cards=values["cards"],
        card_each=bool(values["card-each"]),
        backs=bool(values["backs"]),
        compact=bool(values["compact"]),
        black_and_white=bool(values["black-and-white"]),
        without=[section for section in _SECTIONS if not values[f"with-{section}"]],
    )
