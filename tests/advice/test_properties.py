"""Every suggestion is legal, and on small lists the searches equal one that tries everything."""

import os
import random
from dataclasses import replace
from functools import partial
from itertools import islice

import pytest

from listbuilder import Roster, check, load_catalog
from listbuilder.advice import complete, fix, never_legal
from listbuilder.formats.toml_writer import write_toml
from tests.advice.oracle import best_fix, legal_extensions, levels
from tests.advice.samples import GAMES, random_catalog, random_large_game, random_report
from tests.recipes import large_game_recipes, recipes
from tests.support import codes, roster_of

ROUNDS = int(os.environ.get("LISTBUILDER_TEST_ROUNDS", "1"))  # Raise it to try more random lists.
each_recipe = pytest.mark.parametrize("recipe", [*recipes(), *large_game_recipes()], ids=lambda recipe: recipe.title)


def assert_sound(report, advice):
    """Saves each suggestion, opens it again and checks it, as a player would."""
    for suggestion in advice.suggestions:
        saved = check(roster_of(write_toml(suggestion.report.roster)), report.catalog, limit=report.imposed_limit)
        assert (saved.verdict, saved.totals, saved.limit) == ("legal", suggestion.report.totals, report.limit)
    assert len({tuple(map(str, suggestion.edits)) for suggestion in advice.suggestions}) == len(advice.suggestions)


def assert_best_fix(report, most_edits):
    advice = fix(report)
    assert_sound(report, advice)
    ranks = [(len(suggestion.edits), -suggestion.report.total) for suggestion in advice.suggestions]
    assert ranks == sorted(ranks)
    if best := best_fix(report, most_edits):
        assert ranks[0] == (best[0], -best[1]), (report.roster, advice.suggestions[0].edits)
    else:
        assert not ranks or ranks[0][0] > most_edits
    return advice


def assert_best_completion(report, discount=0):
    advice = complete(report)
    assert_sound(report, advice)
    best = max((found.total for found in legal_extensions(report, discount)), default=None)
    assert (advice.suggestions[0].report.total if advice.suggestions else None) == best, report.roster
    return advice


def assert_kept(before, after):
    if all(unit.count == 1 for unit in before.units):
        for old, new in zip(before.units, after.units[: len(before.units)], strict=True):
            assert (new.entry, new.selection.name) == (old.entry, old.selection.name)
            assert new.size >= old.size
            assert {o.entry for o in old.walk() if not o.is_implied} <= {o.entry for o in new.walk()}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3 * ROUNDS))
def test_a_broken_list_of_any_game_is_fixed_and_then_completed(game, seed):
    chance, catalog = random.Random(seed), load_catalog(game)
    limit = chance.choice(catalog.resource.limits or [15, 40])
    report = random_report(chance, catalog, limit, chance.randint(2, 5), slips=0.15, counts=(1, 1, 1, 2))
    fixes = fix(report)
    if not fixes.suggestions:  # Nothing may take an unknown unit's place, so the player corrects it first.
        assert "unknown-unit" in codes(fixes.needs)
        units = [replace(unit, id=catalog.units.nearest(unit.id).id) for unit in report.roster.units]
        report = check(replace(report.roster, units=tuple(units)), catalog)
        fixes = fix(report)
    assert fixes.suggestions
    assert_sound(report, fixes)
    fixed = fixes.suggestions[-1].report
    completions = complete(fixed, seed=seed)
    assert_sound(fixed, completions)
    assert completions.suggestions[0].report.total >= fixed.total
    for suggestion in completions.suggestions:
        assert_kept(fixed, suggestion.report)


@each_recipe
def test_the_lists_of_every_rule_pattern_are_fixed_and_completed(recipe):
    for roster, errors in recipe.lists:
        report = check(roster, recipe.catalog)
        advice = fix(report) if errors else complete(report)
        assert advice.suggestions or errors == codes(advice.needs) == ["invalid-limit"]
        assert_sound(report, advice)


@each_recipe
def test_a_whole_army_is_made_under_every_rule_pattern(recipe):
    report = check(Roster(limit=recipe.lists[0][0].limit), recipe.catalog)
    advice = complete(report)
    assert bool(advice.suggestions) == any(not unit.asks for unit in recipe.catalog.units.values())
    assert_sound(report, advice)


@each_recipe
def test_fix_equals_trying_everything_under_every_rule_pattern(recipe):
    for roster, errors in recipe.lists:
        roster = replace(roster, forces=tuple(replace(force, name=force.name or force.id) for force in roster.forces))
        if errors and all((unit.size or 0) <= 12 for unit in roster.units) and "warriors" not in recipe.catalog.units:
            assert_best_fix(check(roster, recipe.catalog), 2)


@pytest.mark.parametrize("seed", range(10 * ROUNDS))
def test_fix_equals_trying_everything_on_a_bundled_game(seed):
    chance, catalog = random.Random(seed), load_catalog(GAMES[0])
    report = random_report(chance, catalog, 150, chance.randint(1, 3), slips=0.15)
    advice = assert_best_fix(report, 2)
    assert advice.proven if advice.suggestions else "unknown-unit" in codes(advice.needs)


@pytest.mark.parametrize("seed", range(6 * ROUNDS))
def test_complete_equals_trying_everything_on_a_bundled_game(seed):
    chance, catalog = random.Random(seed), load_catalog(GAMES[0])
    report = random_report(chance, catalog, 150, 2)
    report = check(report.roster, catalog, limit=report.total + chance.randint(1, 24))
    assert assert_best_completion(report).proven


@pytest.mark.parametrize("seed", range(25 * ROUNDS))
def test_fix_equals_trying_everything_under_awkward_rules(seed):
    chance = random.Random(seed)
    report = random_report(chance, random_catalog(chance), 30, chance.randint(1, 3), slips=0.1)
    assert_best_fix(report, 3 if len(report.units) < 3 else 2)


@pytest.mark.parametrize("seed", range(15 * ROUNDS))
def test_complete_equals_trying_everything_under_awkward_rules(seed):
    chance = random.Random(seed)
    catalog = random_catalog(chance, has_refunds=False)
    assert_best_completion(random_report(chance, catalog, chance.randint(20, 30), chance.randint(0, 1)))


@pytest.mark.parametrize("seed", range(25 * ROUNDS))
def test_fix_equals_trying_everything_with_factions(seed):
    chance = random.Random(seed)
    assert_best_fix(random_report(chance, random_large_game(chance), 30, chance.randint(1, 3), slips=0.1), 2)


@pytest.mark.parametrize("seed", range(25 * ROUNDS))
def test_fix_finds_the_best_single_edit_with_forces_and_proves_nothing_false(seed):
    chance = random.Random(seed)
    report = random_report(chance, random_large_game(chance, has_forces=True), 40, chance.randint(1, 3))
    assert_best_fix(report, 2 if fix(report).proven else 1)


@pytest.mark.parametrize("seed", range(15 * ROUNDS))
def test_complete_equals_trying_everything_with_factions(seed):
    chance = random.Random(seed)
    catalog = random_large_game(chance, has_refunds=False)
    assert_best_completion(random_report(chance, catalog, chance.randint(20, 30), chance.randint(0, 1)))


@pytest.mark.parametrize("seed", range(10 * ROUNDS))
def test_complete_proves_nothing_false_with_forces(seed):
    chance = random.Random(seed)
    report = random_report(chance, random_large_game(chance, has_forces=True), 30, chance.randint(0, 2))
    advice = complete(report)
    assert_sound(report, advice)
    found = [one.total for reports in islice(levels(report, True), 3) for one in reports if one.verdict == "legal"]
    assert advice.suggestions or not found
    assert not (advice.proven and found) or advice.suggestions[0].report.total >= max(found)


@pytest.mark.parametrize("game", [random_catalog, random_large_game, partial(random_large_game, has_forces=True)])
@pytest.mark.parametrize("seed", range(25 * ROUNDS))
def test_never_legal_names_nothing_that_a_legal_list_holds(game, seed):
    chance = random.Random(seed)
    catalog, limit, held = game(chance), chance.randint(12, 30), set()
    for _ in range(400):
        if (found := random_report(chance, catalog, limit, chance.randint(1, 3))).verdict == "legal":
            held |= {unit.entry.id for unit in found.units}
            held |= {f"{unit.entry.id}/{option.entry.id}" for unit in found.units for option in unit.walk()}
    assert held.isdisjoint(problem.subject for problem in never_legal(catalog, limit))
