"""Every message is translated into every language, with the same arguments."""

import ast
from string import Formatter

import pytest

from listbuilder.messages.translations import LOCALES_FOLDER
from tools.update_messages import PACKAGE, TEMPLATE, collect, message_calls, read

MESSAGES = [message for message in collect() if message.id]
FILES = sorted(LOCALES_FOLDER.glob("*.po"))


def arguments_in(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def test_the_four_languages_are_there():
    assert {"hu", "fi", "ru"} <= {path.stem for path in FILES}


def test_the_template_is_fresh():
    assert {tuple(forms(message.id)) for message in read(TEMPLATE) if message.id} == {
        tuple(forms(message.id)) for message in MESSAGES
    }, "run: make messages"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_no_translation_is_missing_or_loses_an_argument(path):
    catalog, faults = read(path), []
    for message in MESSAGES:
        translation = catalog.get(message.id)
        texts = forms(translation.string) if translation and not translation.fuzzy else [""]
        wanted = arguments_in(forms(message.id)[-1])
        if not all(texts) or len(texts) != (catalog.num_plurals if message.pluralizable else 1):
            faults.append(("missing", message.id))
        # The form for one may spell the number as a word.
        elif (
            any(not wanted - {"count"} <= arguments_in(text) <= wanted for text in texts)
            or arguments_in(texts[-1]) != wanted
        ):
            faults.append(("arguments", message.id))
    assert faults == []


def test_every_message_is_given_the_arguments_that_it_names():
    faults = []
    for path in PACKAGE.rglob("*.py"):
        for call in message_calls(path.read_text("utf-8")):
            given = {keyword.arg for keyword in call.keywords}
            named = {name for template in call.args for name in arguments_in(ast.literal_eval(template))}
            if None not in given and not named <= given:
                faults.append((path.name, call.lineno))
    assert faults == []
