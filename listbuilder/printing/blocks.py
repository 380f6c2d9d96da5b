"""Keeps the editor's old imports working. New code imports these from `listbuilder.views.card`."""

from listbuilder.messages import capitalize as capital
from listbuilder.views.card import Block, Card, Heading, Paragraph, Stats, Table
from listbuilder.views.card import TickBoxes as Boxes
from listbuilder.views.card import with_count as times
from listbuilder.views.card import with_dots as joined

__all__ = ["Block", "Boxes", "Card", "Heading", "Paragraph", "Stats", "Table", "capital", "joined", "times"]
