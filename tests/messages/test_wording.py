"""A message is put into words last, and wholly in one language."""

import pickle
import re
from fractions import Fraction

import pytest

from listbuilder.messages import Message, Plural, all_of, either, local, translations
from tests.support import catalog_of, report_of

OVER = 'catalog = "army-men-combat"\nlimit = 150\nunits = [{ unit = "jet" }]\n'


@pytest.mark.parametrize(
    ("count", "english", "russian"),
    [
        (1, "1 model", "1 модель"),
        (2, "2 models", "2 модели"),
        (5, "5 models", "5 моделей"),
        (21, "21 models", "21 модель"),
        (Fraction(3, 2), "1.5 models", "1.5 модели"),
    ],
)
def test_plurals_follow_the_language(count, english, russian):
    message = Plural("{count} model", "{count} models", count=count)
    assert (message.local(None), message.local("ru")) == (english, russian)


def test_a_resource_takes_the_plural_forms_that_its_catalog_gives():
    catalog = catalog_of(
        '[resources.points]\nname.ru = "очков"\nname.en = "points"\nplurals.ru = { one = "очко", few = "очка" }'
    )
    assert [catalog.resource.amount(number).local("ru") for number in (21, 3, 305)] == [
        "21 очко",
        "3 очка",
        "305 очков",
    ]
    assert catalog.resource.amount(21).local(None) == "21 points"


def test_long_lists_are_cut_short():
    assert (str(either("abc")), str(all_of("abcde", most=3)), bool(either([]))) == (
        "a, b or c",
        "a, b and 3 more",
        False,
    )


def test_braces_in_an_argument_stay_text():
    assert str(Message('did you mean "{name}"?', name="{name} {0}")) == 'did you mean "{name} {0}"?'


def test_problems_are_english_unless_a_language_is_asked_for():
    english = report_of(OVER).to_json()["problems"]
    assert report_of(OVER + 'language = "hu"').to_json()["problems"] == english
    hungarian = report_of(OVER, language="hu").problems[0]
    assert (
        "pont" in hungarian.message,
        re.search(r"\b(the|points|but|over)\b", hungarian.message + hungarian.help),
    ) == (True, None)
    assert hungarian.in_language(None).message == english[0]["message"]


def test_a_language_without_translations_gives_wholly_english_sentences():
    catalog = catalog_of('resources.points.name = { en = "points", de = "Punkte" }\nunits.a.cost = 9')
    assert (
        report_of('limit = 5\nunits = [{ unit = "a" }]', catalog, language="de").problems[0].message
        == "the list comes to 9 points, 4 over the limit of 5"
    )


def test_an_authors_untranslated_message_gets_untranslated_arguments():
    catalog = catalog_of(
        'units.a.size = 3\nrestrictions.r = { measure = "list.models", max = 1, message = "there are {actual}" }'
    )
    assert report_of('units = [{ unit = "a" }]', catalog, language="ru").problems[0].message == "there are 3 models"


def test_a_message_survives_pickling():
    message = report_of(OVER).problems[0].wording
    assert local(pickle.loads(pickle.dumps(message)), "hu") == local(message, "hu")


def test_a_volunteer_adds_a_language_with_one_file(tmp_path, monkeypatch):
    template = (translations.LOCALES_FOLDER / "messages.pot").read_text("utf-8")
    german = template.replace(
        'msgid "the list has no units"\nmsgstr ""', 'msgid "the list has no units"\nmsgstr "die Liste ist leer"'
    )
    (tmp_path / "de.po").write_text(german, encoding="utf-8")
    monkeypatch.setattr(translations, "_files", lambda: {"de": tmp_path / "de.po"})
    monkeypatch.setattr("listbuilder.messages.wording.translations_for", translations.translations_for.__wrapped__)
    assert report_of('catalog = "mud-and-blood"', language="de").problems[0].message == "die Liste ist leer"
