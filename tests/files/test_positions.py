import tomli
import tomli_w
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from listbuilder.files.positions import find_spans

AWKWARD = '''\
title = """a ] "
[not.a.table] # ""\\"""""
when = 1979-05-27 07:32:00.5 # [x]
'a.b' . "c\\u0064" = [ # ]
  1.5, [ 'x', "]" ],
  { k.l = \'\'\'
}\'\'\'\', m = {}, },
]
[[units]]
[[units.options]]
[[ units ]]
Unit = "b"
[[units.options]]
[units.options.stats]
move = -1e3
'''


def marked(text, address):
    line, start, end = find_spans(text)[address]
    return line, text.split("\n")[line - 1][start:end]


def addresses(value, address=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in items:
        yield (*address, key)
        yield from addresses(inner, (*address, key))


def test_awkward_toml():
    assert set(addresses(tomli.loads(AWKWARD))) <= set(find_spans(AWKWARD))
    assert marked(AWKWARD, ("a.b", "cd", 1, 1)) == marked(AWKWARD, ("a.b", "cd", 1, "]")) == (5, '"]"')
    assert marked(AWKWARD, ("a.b", "cd", 2, "m")) == (7, "m = {}")
    assert marked(AWKWARD, ("units", 1, "unit")) == (12, 'Unit = "b"')
    assert marked(AWKWARD, ("units", 1, "options", 0, "stats", "move")) == (15, "move = -1e3")


TEXT = st.text("ab \n\"'\\[]{}#=.,é\u2028\u00a0", max_size=6)
VALUES = st.recursive(
    TEXT | st.integers() | st.floats() | st.booleans() | st.datetimes(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
)


@given(st.dictionaries(TEXT, VALUES, max_size=4), st.booleans())
def test_every_value_has_a_place(data, multiline):
    text = tomli_w.dumps(data, multiline_strings=multiline)
    assert set(addresses(tomli.loads(text))) <= set(find_spans(text))


@settings(max_examples=200)
@given(st.integers(0, len(AWKWARD)), st.integers(0, 4), TEXT)
def test_whatever_still_parses_after_a_slip_is_placed(at, dropped, typed):
    text = AWKWARD[:at] + typed + AWKWARD[at + dropped :]
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError:
        reject()
    assert set(addresses(data)) <= set(find_spans(text))
