"""Feeds damaged and made-up input to the parsers written here. Each must give a result or `FileError`, and nothing else.

A seed settles the whole input. To try many more than these, set LISTBUILDER_FUZZ to a range of seeds, such as 0-20000.
"""

import base64
import copy
import json
import os
import re
import tomllib
import zlib
from functools import cache
from pathlib import Path
from random import Random

import pytest
import tomli_w

from listbuilder import FileError, check, load_catalog
from listbuilder.cli.terminal import print_problems
from listbuilder.events.event import load_event
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary_csv import summary_csv
from listbuilder.formats.battlescribe.reader import read_roster
from listbuilder.formats.battlescribe.writer import write_rosz
from listbuilder.formats.link import read_link, shared_roster, write_link
from listbuilder.formats.text import readings, write_text
from listbuilder.formats.toml_writer import write_toml
from listbuilder.intake.parsing import parse_text
from listbuilder.odds import calculator_for
from tests.battlescribe import builder as b
from tests.battlescribe.support import FEN_WARS, LEVY, MOB, REEVE
from tests.support import ROOT, catalog_of, roster_of

SIGNS = [
    *"()[]{}:;,.-+*/×x#@=|\"'\\%&<>•\t\n\r\0 ",
    "  ",
    "\n  ",
    "\n- ",
    " with ",
    " each",
    " pts",
    "\u202e",
    "\u2028",
    "İ",
]
NUMBERS = [
    "0",
    "1",
    "2",
    "5",
    "10",
    "-1",
    "0.5",
    "1/3",
    "1/0",
    "1,000",
    "1e9",
    "²",
    "½",
    "٣",
    "10000",
    "9" * 15,
    "9" * 5000,
]
VALUES = [0, 1, -1, 2, 0.5, 10**4, 10**15, 10**19, float("nan"), float("inf"), True, "", " ", "\0", [], {}, [[]], [{}]]


def damaged_text(random, text, spare):
    """Drops, repeats and replaces a few words, signs or lines. New ones come from the text `spare`."""
    pattern = random.choice([r"\w+|\W", r"\w+|\W", r"\S+|\s+", r".*\n|.+"])
    pieces, others = re.findall(pattern, text) or [""], re.findall(pattern, spare)
    for _ in range(random.choice([1, 1, 2, 4, 12])):
        at = random.randrange(len(pieces))
        new = random.choice(random.choice([SIGNS, NUMBERS, others, others]))
        pieces[at] = random.choice(["", new, new, pieces[at] + new, f"{pieces[at]} {new}", pieces[at] * 3])
    return "".join(pieces)


def damaged_tree(random, tree, spare):
    """Returns a copy of nested tables and lists with a few values dropped or replaced, mostly by those of `spare`."""
    tree, donors = copy.deepcopy(tree), list(places_in(spare))
    for _ in range(random.choice([1, 1, 2, 4])):
        holder, key = random.choice(list(places_in(tree)) or [({"": ""}, "")])
        donor, donor_key = random.choice(donors)
        old, new = holder[key], copy.deepcopy(donor[donor_key])
        match random.randrange(6):
            case 0:
                del holder[key]
            case 1:
                holder[key] = copy.deepcopy(random.choice(VALUES + NUMBERS))
            case 2 if isinstance(old, str):
                holder[key] = damaged_text(random, old, f"{old} {donor_key}")
            case 2 | 3 | 4 if isinstance(holder, dict) and isinstance(donor, dict):
                holder[donor_key] = new
            case _:
                alike = [one[name] for one, name in donors if name == key]
                holder[key] = copy.deepcopy(random.choice(alike or [new]))
    return tree


def places_in(tree):
    """Yields each table or list with each of its keys, at any depth."""
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from places_in(tree[key])


def assert_sound(report):
    """Asserts that a report can be put into words and JSON, and that it is illegal just if it holds an error."""
    print_problems(report.problems)
    data = json.loads(json.dumps(report.to_json(), allow_nan=False, ensure_ascii=False).encode())
    assert (data["verdict"] == "illegal") == any(problem["severity"] == "error" for problem in data["problems"])


@cache
def example_lists():
    """Returns each example list's TOML, with its catalog."""
    files = sorted([*ROOT.glob("catalogs/*/examples/*.toml"), *ROOT.glob("examples/hedgerow/examples/*.toml")])
    catalogs = {folder: load_catalog(folder) for folder in {file.parents[1] for file in files}}
    return [(file.read_text("utf-8"), catalogs[file.parents[1]]) for file in files]


@cache
def typed_lists():
    """Returns lists as people type them and as the program writes them, each with its catalog."""
    found = [(write_text(check(roster_of(text), catalog)), catalog) for text, catalog in example_lists()]
    for case in tomllib.loads((ROOT / "tests/cases/text-lists.toml").read_text("utf-8"))["case"]:
        if "text" in case and case.get("args", [""])[0] == "--catalog" and not case.get("beside"):
            found.append((case["text"], load_catalog(case["args"][1])))
    return found


def text_list(random):
    text, catalog = random.choice(typed_lists()[: random.choice([len(example_lists()), None])])
    spare = random.choice([other for other, its_catalog in typed_lists() if its_catalog.id == catalog.id])
    report = check(parse_text(damaged_text(random, text, spare), "list.txt", catalog), catalog)
    assert_sound(report)
    readings(report)
    assert check(roster_of(write_toml(report.roster)), catalog).verdict == report.verdict
    written = write_text(report)
    if report.verdict == "legal":
        assert check(parse_text(written, "again.txt", catalog), catalog).fingerprint == report.fingerprint


def link(random):
    text, catalog = random.choice(example_lists())
    if random.random() < 0.2:
        typed = damaged_text(random, write_link(roster_of(text), "https://example.org/"), text)
    else:  # The checksum would stop nearly any damage to the link itself, so this damages the list within it.
        spare = random.choice(example_lists())[0]
        if random.random() < 0.3:
            text = damaged_text(random, text, spare)
        else:
            text = tomli_w.dumps(damaged_tree(random, tomllib.loads(text), tomllib.loads(random.choice([text, spare]))))
        typed = "#list1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()
    report = check(read_link(typed), catalog)
    assert_sound(report)
    assert check(read_link(write_link(shared_roster(report), "")), catalog).totals == report.totals


FORMULA_GAME = """
[stats]
skill = {{}}
kind = {{}}
[tags.foot]
[rules.bold]
[tables.hits]
columns = ["skill", "near", "far"]
rows = [["1-3", 4, "5+"], [4, 2, ""]]
[gear.bow]
stats = {{ skill = 2 }}
[units.squad]
tags = ["foot"]
size = {{ min = 1, max = 10 }}
stats = {{ skill = {skill}, kind = "brave" }}
gear = {{ bow = 2 }}
cost = {cost}
options = ["horn"]
[options.horn]
cost = 2
max = {most}
when = {when}
[restrictions.cap]
measure = {measure}
max = 3
[settings]
cover = {{}}
[attacks.shoot]
harm = {harm}
steps.first = {first}
steps.second = {second}
"""
PLAIN_FORMULAS = {"skill": "3", "cost": "5", "most": "2", "when": "true", "measure": "count()"}
DICE_FORMULAS = {"harm": "1", "first": "d6", "second": "step('first')"}
FORMULA_LIST = 'limit = 100\nunits = [{ unit = "squad", size = 3, options = ["horn"] }, { unit = "squad", size = 1 }]'
PLAIN_ATOMS = (
    "0 1 2 7 0.5 999999999999999 true false 'brave' '4+' limit size models copy stat('skill') stat('kind') gear('bow') "
    "count() count('foot') has('horn') total('points') kind.count() parent.size unit.models highest('skill') force.size"
)
DICE_ATOMS = "d6 d2 d100 roll('2d6-1') step('first') setting('cover') enemy.models rule('bold') enemy.stat('kind')"
PLAIN_FORMS = [
    *(f"(_ {sign} _)" for sign in ["+", "-", "*", "/", "//", "%", "<", ">=", "==", "!=", "and", "or"]),
    *("(-_)", "(not _)", "(_ if _ else _)", "(_ < _ <= _)", "(_ in (_, _))", "min(_, _)", "round(_)", "abs(_)"),
    *("count('foot', _)", "total('skill', _)", "lookup('hits', _, 'far')", "lookup('hits', 2, _)"),
]
DICE_FORMS = ["repeat(_, _)", "reroll(_, _)", "reroll(_, 'failures')", "roll(_)", "weapons(_)", "members(_)"]
DICE_FORMS += ["weapons(weapon.stat('skill') + _, _)", "members(member.size * _)"]


def made_up_formula(random, atoms, forms, depth):
    if depth == 0 or random.random() < 0.2:
        return random.choice(atoms)
    return re.sub("_", lambda _: made_up_formula(random, atoms, forms, depth - 1), random.choice(forms))


def formulas(random):
    written = PLAIN_FORMULAS | DICE_FORMULAS
    key = random.choice([*written, "second", "second"])
    atoms, forms = PLAIN_ATOMS.split(), PLAIN_FORMS
    if key in DICE_FORMULAS:
        atoms, forms = atoms + DICE_ATOMS.split() * 3, forms + DICE_FORMS * 2
    written[key] = made_up_formula(random, atoms, forms, random.randint(1, 3))
    if random.random() < 0.2:
        written[key] = damaged_text(random, written[key], f"{PLAIN_ATOMS} {DICE_ATOMS}")
    catalog = catalog_of(FORMULA_GAME.format(**{key: json.dumps("=" + text) for key, text in written.items()}))
    report = check(roster_of(FORMULA_LIST), catalog)
    assert_sound(report)
    for odds in calculator_for(catalog).between(*report.units):
        assert odds.results or odds.refusal or odds.problem
        assert all(sum(step.chances.values()) == 1 for step in odds.steps)
        json.dumps(odds.to_json(), allow_nan=False)


MORE_EVENT_KEYS = {
    "lists": {"small": {"limit": 150, "aliases": ["list 1"]}, "large": {"limit": 300}},
    "teams": {"Reds": ["Ben Carter", "Tom Archer"]},
    "per-player": {"limit": 450, "restrictions": {"few": {"measure": "count('vehicle')", "max": 1}}},
    "catalog-files": ["event.toml"],
    "add": {"units": {"riflemen": {"cost": 1}}},
    "resources": {"points": {"limits": [100, 300]}},
    "decisions": [{"player": "Ben Carter", "list": "small", "accept": True, "reason": "A note", "submitted": "0"}],
}


def event_file(random):
    examples = [ROOT / "examples/garden-cup/event.toml", ROOT / "examples/garden-doubles/event.toml"]
    path = random.choice(examples)
    text, spare = path.read_text("utf-8"), random.choice(examples).read_text("utf-8")
    if random.random() < 0.2:
        text = damaged_text(random, text, spare)
    else:
        keys = tomllib.loads(text) | dict(random.sample(sorted(MORE_EVENT_KEYS.items()), random.randrange(3)))
        text = tomli_w.dumps(damaged_tree(random, keys, tomllib.loads(spare) | MORE_EVENT_KEYS))
    Path("event.toml").write_text(text, "utf-8")
    event = load_event(Path("event.toml"))
    intake = Intake(event.check_settings(), event)
    roll_call = RollCall(list(intake.submissions(map(str, sorted(path.parent.rglob("*.csv"))))), intake)
    assert roll_call.submissions
    assert summary_csv(roll_call)
    json.dumps([problem.to_json() for problem in roll_call.problems])


ARMY = FEN_WARS.roster(
    b.force("Warband", "Reed Wardens", REEVE, LEVY, b.pick("Ferry", "Ferryman"), b.force("Allies", "Bog Raiders", MOB)),
    b.cost_limit(300),
    b.cost(164),
)
# The invented game has no use for these, which are here to be put into it at random.
MORE_DATA = [
    b.modifiers(b.has("levy", "force"), b.modifier("multiply", "pts", 2, b.repeat(1, "any", "roster", roundUp=True))),
    *(b.modifier(kind, "pts", 0) for kind in ("set", "decrement", "divide", "modulo", "floor", "ceil", "power")),
    *(b.modifier(kind, "move", "2", join=" ", arg="5", position=-1) for kind in ("append", "replace", "increment")),
    *(b.modifier(kind, "category", "leader") for kind in ("add", "remove", "set-primary", "unset-primary")),
    b.modifier("set", "name", "Other", affects="self.entries.recursive.profiles.Model", scope="root-entry"),
    b.modifier("add", "error", "No {this}", b.conditions("or", b.is_a("troops", "ancestor"), b.lacks("mob"))),
    b.modifier("set", "hidden", True, b.local_conditions("atLeast", 1, "force", b.condition("before", 1, "any"))),
    b.modifier("increment", "pts", 1, b.condition("atLeast", 1, "any", "primary-catalogue", field="pts")),
    b.at_most(25, "roster", field="pts", percentValue=True),
    b.constraint("exactly", 1, "force", field="limit::pts"),
    *map(b.link, ("Reeve", "Levy", "Ferry")),
    b.group_link("Arms"),
    b.info_group("Notes", b.info_link("Notes", type="infoGroup")),
    b.force_link("Warband"),
    b.catalogue_link("Reed Wardens", importRootEntries=True),
]


def damaged_file(random, root):
    """Returns a damaged BattleScribe file as XML or JSON."""
    data = damaged_tree(random, root.data, [root.data, *({part.wrapper: [part.data]} for part in MORE_DATA)])
    for _ in range(random.randrange(6) if root is not ARMY else 0):
        holder, extra = (
            random.choice([one for one, key in places_in(data) if key == "id"] or [data]),
            random.choice(MORE_DATA),
        )
        if isinstance(holder.setdefault(extra.wrapper, []), list):
            holder[extra.wrapper].append(copy.deepcopy(extra.data))
    has_only_elements = all(
        isinstance(holder[key], dict) for holder, key in places_in(data) if isinstance(holder, list)
    )
    write = random.choice([b.as_xml, b.as_json]) if has_only_elements else b.as_json
    text = write(b.Part(root.wrapper, data)).decode()
    return (damaged_text(random, text, text) if random.random() < 0.1 else text).encode()


def assert_sound_roster(content, game):
    report = check(read_roster(content, "army.ros", game), game)
    assert_sound(report)
    assert write_text(report)
    assert write_toml(report.roster)
    if report.verdict == "legal":
        assert check(read_roster(write_rosz(report, "army"), "army.rosz", game), game).totals == report.totals


def battlescribe_data(random):
    roots = [FEN_WARS.system, *FEN_WARS.catalogues]
    chosen = random.choice(roots)
    Path("data").mkdir(exist_ok=True)
    for number, root in enumerate(roots):
        content = damaged_file(random, root) if root is chosen else b.as_xml(root)
        Path("data", f"{number}.{'cat' if number else 'gst'}").write_bytes(content)
    assert_sound_roster(b.as_xml(ARMY), load_catalog("data"))


def battlescribe_roster(random):
    if not os.path.exists("whole"):
        FEN_WARS.write(Path("whole"))
    assert_sound_roster(damaged_file(random, ARMY), load_catalog("whole"))


# Each is tried with this many seeds.
FUZZERS = {text_list: 30, link: 80, formulas: 80, event_file: 20, battlescribe_data: 15, battlescribe_roster: 20}


@pytest.mark.parametrize("fuzzer", FUZZERS)
def test_any_input_is_read_or_refused_with_a_reason(fuzzer):
    seeds = range(*map(int, os.environ.get("LISTBUILDER_FUZZ", f"0-{FUZZERS[fuzzer]}").split("-")))
    refused = 0
    for seed in seeds:
        try:
            fuzzer(Random(seed))
        except FileError as error:
            refusals = [problem.to_json() for problem in error.problems]
            print_problems(error.problems)
            refused += 1
        except Exception as error:
            error.add_note(f"To repeat it, set LISTBUILDER_FUZZ={seed}-{seed + 1}.")
            raise
        else:
            continue
        assert refusals
        assert all(refusal["message"] for refusal in refusals)
    # A fuzzer whose input is always refused at once would test nothing.
    assert refused < len(seeds) * 0.9 or len(seeds) < 10
