"""Advice is made of whole messages, so all of it can be shown in the player's language."""

from pathlib import Path

import pytest

from listbuilder import load_catalog
from listbuilder.advice import never_legal
from tests.support import marked_language

OVER = """catalog = "army-men-combat"
limit = 150
units = [{ unit = "sniper", count = 5 }, { unit = "jeep", options = ["machin-gun", "zzz"] }]
"""
EMPTY = 'catalog = "army-men-combat"\nlimit = 150\n'
each_command = pytest.mark.parametrize(("command", "text"), [("fix", OVER), ("complete", EMPTY)])


def descriptions(answer):
    found = [edit["description"] for suggestion in answer["suggestions"] for edit in suggestion["edits"]]
    assert found
    return found


@each_command
def test_the_text_follows_the_list_and_the_json_only_the_flag(run, command, text):
    with marked_language() as language:
        Path("list.toml").write_text(f'language = "{language}"\n{text}', encoding="utf-8")
        shown = run(command, "list.toml", "-o", "best.toml").out
        plain = run(command, "list.toml", "--format", "json").json
        asked = run(command, "list.toml", "--format", "json", "--lang", language).json
    sentences = [line for line in shown[shown.index("1. ") :].splitlines() if line and not line[0].isdigit()]
    assert len(sentences) > 3
    assert [line for line in sentences if not line.lstrip().startswith("⟦")] == []
    assert "⟦" not in str(plain)
    assert all(description.startswith("⟦") for description in descriptions(asked))
    assert [edit.replace("⟦", "").replace("⟧", "") for edit in descriptions(asked)] == descriptions(plain)


def test_a_never_legal_warning_is_in_the_language_asked_for():
    with marked_language() as language:
        problems = never_legal(load_catalog("army-men-combat"), 300, language=language)
        (tank,) = (problem for problem in problems if problem.subject == "medium-tank")
        assert tank.message == (
            "⟦no legal list can hold Medium tank at ⟦300 points⟧⟧: "
            "⟦Vehicles would come to at least ⟦175 points⟧, but the most allowed is 150⟧"
        )
