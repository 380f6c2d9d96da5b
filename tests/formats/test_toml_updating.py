import random
from dataclasses import replace

import pytest
import tomlrt

from listbuilder import Selection
from listbuilder.editing import arranging, edits
from listbuilder.formats.toml_updating import update_toml
from listbuilder.formats.toml_writer import roster_data, write_toml
from tests.support import roster_of

TABLES = """# My list

Catalog = "game"  # the game
LIMIT = "300"
unread = [
  "one",  # first line
  "two",  # second line
]

# About a
[[Units]]
Unit = "a"  # is a
Name = "No # comment"
options = [
  # before x
  "x",  # is x
  { Option = "y", options = ["z"] },  # is y
]
stats = { Move = 3 }

# About b
[[Units]]
unit = "b"
links.boss = "A"  # dotted
[Units.stats]
hits = 1  # one hit
[[Units.options]]
option = "w"  # is w

# The end
"""
INLINE = """catalog = "game"
units = [
  # About a
  { unit = "a", options = ["x", "x", { option = "y", count = 2 }] },  # is a
  { unit = "b", stats = { hits = 1 } },  # is b
]
"""


def updated(text, edit):
    return update_toml(text, edit(roster_of(text)))


def test_an_unchanged_list_only_gains_its_format():
    assert updated(TABLES, lambda roster: roster).text.replace("format = 1\n", "") == TABLES


def test_only_what_changed_is_touched():
    text = updated(TABLES, lambda roster: edits.change(roster, ("units", 0), name="B", stats={"Move": 4})).text
    assert text.replace("format = 1\n", "") == TABLES.replace("No # comment", "B").replace("Move = 3", "Move = 4")


@pytest.mark.parametrize("text", [TABLES, INLINE])
def test_comments_move_with_their_unit(text):
    update = updated(text, lambda roster: replace(roster, units=roster.units[::-1]))
    assert update.text.index('"b"') < update.text.index("# About a") < update.text.index('"a"')
    assert (update.dropped_comments, update.has_moved_comments) == (0, False)


def test_a_copy_takes_no_comments_and_a_removal_counts_those_that_go():
    assert updated(TABLES, lambda roster: arranging.duplicate(roster, 0)).text.count("# is x") == 1
    update = updated(TABLES, lambda roster: edits.remove(roster, ("units", 0, "options", 0)))
    assert (update.dropped_comments, "# is y" in update.text) == (2, True)
    update = updated(TABLES, lambda roster: arranging.without_line(roster, "unread", 0))
    assert (update.dropped_comments, '"two",  # second line' in update.text) == (1, True)


def test_an_option_that_becomes_a_table_keeps_its_comment():
    text = updated(TABLES, lambda roster: edits.change(roster, ("units", 0, "options", 0), count=2)).text
    assert '# before x\n  { option = "x", count = 2 },  # is x' in text


def test_our_own_comment_on_prices_is_written_once():
    roster = replace(roster_of(INLINE), saved_prices={"points": {"a": 1}})
    once = update_toml(INLINE, roster).text
    twice = updated(once, lambda roster: replace(roster, saved_prices={"points": {"a (5)": 2}, "men": {"a": 1}}))
    assert (twice.text.count("# Prices when"), twice.dropped_comments, twice.has_moved_comments) == (1, 0, False)


def test_a_wrong_result_is_never_returned(monkeypatch):
    monkeypatch.setattr(tomlrt.Document, "render", lambda _: 'catalog = "other"\n')
    update = updated(INLINE, lambda roster: roster)
    assert update.text == write_toml(roster_of(INLINE)) + "\n# About a\n# is a\n# is b\n"
    assert update.has_moved_comments


def addresses(selections, at):
    for index, selection in enumerate(selections):
        yield *at, index
        yield from addresses(selection.options, (*at, index, "options"))


def random_edit(chance, roster):
    new = Selection(id="n", size=chance.choice([None, 5]), options=chance.choice([(), (Selection(id="o", count=2),)]))
    if not roster.units or chance.random() < 0.15:
        return replace(arranging.with_units(roster, [new]), saved_prices={"points": {"n": chance.randrange(3)}})
    at, index = chance.choice(list(addresses(roster.units, ("units",)))), chance.randrange(len(roster.units))
    old = edits.selection_at(roster, at)
    return chance.choice(
        [
            edits.remove(roster, at),
            edits.change(roster, at, count=chance.randint(1, 2), notes=chance.choice([None, 'a\n"b" #c'])),
            edits.change(roster, at, options=(new, *reversed(old.options))),
            edits.change(roster, at, stats=chance.choice([{}, {"hits": 2, "a.b": "x"}]), links={"boss": "B"}),
            arranging.duplicate(roster, index),
            replace(roster, units=(*roster.units[index:], *roster.units[:index])),
            replace(roster, limit=None, player="Őrs", unread=roster.unread[1:], skipped=("Hi",)),
        ]
    )


@pytest.mark.parametrize("text", [TABLES, INLINE, "# Empty\n", "units = []\n[prices]\n"], ids=lambda text: text[:7])
def test_any_edits_keep_the_layout_and_read_back(text):
    chance = random.Random(1)
    for _ in range(60):
        roster = roster_of(text)
        for _ in range(chance.randint(1, 6)):
            roster = random_edit(chance, roster)
        update = update_toml(text, roster)
        assert roster_data(roster_of(update.text)) == roster_data(roster)
        assert not update.has_moved_comments
