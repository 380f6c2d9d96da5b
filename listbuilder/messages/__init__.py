"""What the program says, kept as data until somebody asks for it in a language. docs/translating.md has the rules."""

from listbuilder.messages.lists import all_of, did_you_mean, either, suggest
from listbuilder.messages.translations import ENGLISH, languages
from listbuilder.messages.wording import (
    Argument,
    Joined,
    Layout,
    Localizable,
    Message,
    Plural,
    Wording,
    capitalize,
    local,
)

__all__ = [
    "ENGLISH",
    "Argument",
    "Joined",
    "Layout",
    "Localizable",
    "Message",
    "Plural",
    "Wording",
    "all_of",
    "capitalize",
    "did_you_mean",
    "either",
    "languages",
    "local",
    "suggest",
]
