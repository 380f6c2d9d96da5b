"""Random cards, checked on the laid-out marks, which is quick enough to try many."""

from collections import Counter
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from listbuilder.printing.layout.card_faces import card_faces, two_sided_faces
from listbuilder.printing.layout.card_frames import CARD_FORMATS, CardLabels
from listbuilder.printing.layout.drawing import MM, PlacedText
from listbuilder.printing.layout.fonts import Font
from listbuilder.printing.layout.wrapping import StyledText, wrap
from listbuilder.printing.palette import palette_for
from listbuilder.views.card import BLANK, Card, Category, Paragraph, Stats, TableBlock, TableRow, TickBoxes

LETTERS = "WimőЖ-漢"
word = st.builds(
    lambda letters, times: letters * times, st.text(LETTERS, min_size=1, max_size=4), st.sampled_from([1, 1, 2, 3, 25])
)
text = st.lists(word, max_size=6).map(" ".join)
long_text = st.lists(text, max_size=6).map("\n".join)
paragraph = st.builds(
    Paragraph, long_text, text, st.sampled_from(["plain", "quiet", "alert"]), st.booleans(), st.booleans()
)
emphasis = st.sampled_from(["main", "strong", "plain", "minor"])
emblem = st.sampled_from(["", "M0 0h10v5z"])


@st.composite
def table(draw):
    count = draw(st.integers(1, 7))
    cells = st.tuples(*[text] * count)
    row = st.builds(TableRow, cells, st.lists(paragraph, max_size=1).map(tuple), text, emphasis, emblem)
    return TableBlock(
        draw(cells | st.just(())), tuple(draw(st.lists(row, min_size=1, max_size=4))), draw(st.booleans())
    )


block = st.one_of(
    paragraph,
    table(),
    st.builds(Stats, st.lists(st.tuples(text, text | st.just(BLANK)), min_size=1, max_size=12).map(tuple)),
    st.builds(
        TickBoxes,
        text,
        st.integers(3, 120),
        st.lists(text, max_size=3).map(tuple),
        st.integers(1, 4),
        st.integers(1, 30),
    ),
)
cards = st.builds(
    Card,
    title=text,
    subtitle=text,
    cost=st.text("19", min_size=1, max_size=18),
    cost_name=text,
    category=st.none() | st.builds(Category, text, st.integers(0, 20)),
    emblem=emblem,
    blocks=st.lists(block, max_size=5).map(tuple),
)


def said(thing):
    if isinstance(thing, str):
        return thing if set(thing) <= {*LETTERS, " ", "\n"} else ""
    if isinstance(thing, tuple):
        return "".join(map(said, thing))
    return "".join(said(getattr(thing, name)) for name in getattr(thing, "__dataclass_fields__", ()))


@settings(max_examples=80)
@given(
    cards, st.sampled_from(list(CARD_FORMATS.values())), st.sampled_from([card_faces, two_sided_faces]), st.booleans()
)
def test_all_of_a_card_stands_within_its_frame_and_nothing_overlaps(card, size, faces_of, is_price_list):
    printed = Counter()
    labels = CardLabels("foot", "alert", "cont.", "rules", is_price_list)
    for face in faces_of(card, size, palette_for(None, False), labels):
        assert all(2 * MM - 0.01 <= mark.y <= size.height - 2 * MM for mark in face)
        inks = []
        for run in (mark for mark in face if isinstance(mark, PlacedText)):
            ink = run.x, run.x + run.font.width(run.text), run.y - run.font.size * 0.66, run.y + run.font.size * 0.1
            assert run.font.size >= 7
            assert 3 * MM < ink[0] <= ink[1] < size.width - 3 * MM
            inks.append(ink)
            printed.update(run.text)
        for a, b in combinations(inks, 2):
            assert min(a[1], b[1]) - max(a[0], b[0]) < 0.02 or min(a[3], b[3]) - max(a[2], b[2]) < 0.02
    assert not Counter("".join(said(card).split())) - printed


def lines_of(text, width):
    return ["".join(span.text for span in line).rstrip() for line in wrap([StyledText(text, Font(10), "")], width)]


def test_lines_break_between_words_and_keep_a_count_with_its_name():
    assert lines_of("one two 10× three", 60) == ["one two", "10× three"]


def test_a_range_is_not_broken_at_its_hyphen():
    assert lines_of("roll 10-11 commander-in-chief", 62) == ["roll 10-11", "commander-", "in-chief"]


def test_line_ends_are_kept():
    assert lines_of("one\ntwo\n\n\n\nthree", 100) == ["one", "two", "", "three"]


def test_a_pale_accent_is_darkened_until_it_can_be_read():
    assert max(bytes.fromhex(palette_for("#ffffff", False).accent[1:])) < 0x70
    assert palette_for("#4b6b2f", False).accent == "#4b6b2f"
