"""Tells greetings, thanks and signatures from other lines that are no part of the army."""

import re

from listbuilder.catalog.model import Catalog
from listbuilder.formats.text.figures import read_tokens
from listbuilder.formats.text.lexicon import lexicon_for
from listbuilder.formats.text.lines import read_lines
from listbuilder.formats.text.suspicion import Suspicion

_CLAUSE = re.compile(r"[^,.;:!?()]*\w[^,.;:!?()]*")
_MOST_NAME_WORDS = 3


def is_courtesy(line: str, catalog: Catalog) -> bool:
    """Says whether a line is a greeting, a thank-you or a signature, with no number and no likeness to a unit."""
    lexicon = lexicon_for(catalog)
    if any(Suspicion(catalog, lexicon).of(read) for read in read_lines(line, lexicon)):
        return False
    for clause in _CLAUSE.findall(line):
        words = [token for token in read_tokens(clause, lexicon) if token.kind != "mark"]
        is_name = len(words) <= _MOST_NAME_WORDS and all(word.text[:1].isupper() for word in words)
        if any(word.says("change") for word in words) or not (is_name or words[0].says("hello")):
            return False
    return True
