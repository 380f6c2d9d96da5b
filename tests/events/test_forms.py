"""Which row of a form counts, what becomes of its other cells, and which sheets are no forms."""

import pytest

from tests.events.senders import RULES, as_csv, event, event_problems, outcomes, workbook, write

FULL, OTHER, TOO_MUCH = "3x Veterans (10)\nJeep", "2x Veterans (10)\nHelicopter", "5x Veterans (10)\nJeep"


@pytest.fixture
def sheet(check):
    return lambda rows, *more: check(write("a.csv", as_csv(rows)), *(more or RULES))


def counted(result):
    """The total of each list that counts, and whether it needs a look."""
    items = (item for item in result.json["lists"] if not item["replaced_by"])
    return [(item["totals"].get("points"), item["needs_look"]) for item in items]


def messages(result):
    return "\n".join(problem["message"] for item in result.json["lists"] for problem in item["problems"])


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("Email Address", "sam.hill@x.example", "sam.dale@x.example"),
        ("Felhasználónév", "a@x.example", "b@x.example"),
        ("Where can we reach you?", "a@x.example", "b@x.example"),
        ("E-mail", "a@x.example", ""),
        ("Discord", "sam1", "sam2"),
        ("Club", "North", "South"),
        ("Which list is this?", "Main", "Backup"),
        ("List no.", "1", "2"),
        ("Melyik lista?", "első", "második"),
        ("Kierros", "1", "2"),
        ("Какой список?", "основной", "запасной"),
        ("Anything", "List A", "List B"),
        ("Army name", "Green", "Tan"),
        ("Slot", "Morning", "Evening"),
    ],
)
def test_rows_that_differ_in_address_or_label_both_count(sheet, heading, first, second):
    result = sheet([["Name", heading, "Army list"], ["Sam", first, TOO_MUCH], ["Sam", second, OTHER]])
    assert (result.status, [total for total, _ in counted(result)]) == (1, [440, 270])


def test_lists_that_give_themselves_different_names_both_count(sheet):
    rows = [["Name", "List"], ["Sam", f"Army name: Green\n{TOO_MUCH}"], ["Sam", f"Army name: Tan\n{OTHER}"]]
    assert counted(sheet(rows)) == [(440, False), (270, False)]


def test_entrants_names_show_that_short_rows_are_whole_lists(sheet):
    rows = [["Name", "Army", "Points"], ["Aino", "Jeep", "40"], ["Ben", "Sniper", "10"]]
    assert counted(sheet(rows, "--event", event('entrants = ["Aino", "Ben"]'))) == [(40, False), (10, False)]


def test_a_row_replaces_only_the_one_with_its_own_address_and_label(sheet):
    rows = [
        ["1", "Sam", "sam@x.example", "List 1", TOO_MUCH],
        ["2", "Sam", "sam@x.example", "List 2", FULL],
        ["3", "sam", "SAM@x.example ", "list 1", OTHER],
    ]
    result = sheet([["ID", "Name", "Email", "Which list?", "Army list"], *rows], "--event", event())
    assert (result.status, counted(result)) == (0, [(280, False), (270, False)])
    assert event_problems(result) == [("replaced-entry", "sam")]


@pytest.mark.parametrize(("entrants", "severity"), [("", "warning"), ('entrants = ["Sam"]', "error")])
def test_two_addresses_are_two_players_unless_the_name_is_one_entrants(sheet, entrants, severity):
    rows = [["Name", "Email", "List"], ["Sam", "a@x.example", FULL], ["Sam", "b@x.example", OTHER]]
    (problem,) = sheet(rows, "--event", event(entrants)).json["problems"]
    assert (problem["code"], problem["severity"]) == ("duplicate-entrant", severity)


@pytest.mark.parametrize("heading", ["Timestamp", "Zeitstempel"])
@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("May 3, 2027 10:00 AM", "May 9, 2027 9:00 AM"),
        ("2027. április 30. 10:00", "2027. május 2. 9:00"),
        ("30. huhtikuuta 2027 klo 10.00", "2. toukokuuta 2027 klo 9.00"),
        ("2.5.2027 11.05.03 ap.", "2.5.2027 1.05.03 ip."),
        ("30 апреля 2027 г. в 10:00", "2 мая 2027 г. в 9:00"),
        ("03.04.2027 10:00:00", "02.05.2027 9:00:00"),
        ("4/30/2027 10:00:00", "5/2/2027 9:00:00"),
        ("30/4/2027 10:00:00", "2/5/2027 9:00:00"),
        ("2027-05-02 12:00 +0300", "2027-05-02 10:00 +0000"),
    ],
)
def test_the_latest_row_counts_wherever_it_stands(sheet, heading, earlier, later):
    rows = [[later, "Oz", OTHER], [earlier, "Oz", TOO_MUCH]]
    assert counted(sheet([[heading, "Name", "List"], *rows])) == [(270, False)]
    assert counted(sheet([[heading, "Name", "List"], *reversed(rows)])) == [(270, False)]


@pytest.mark.parametrize(("third", "total"), [("13/1/2030", 440), ("1/13/2030", 270)])
def test_another_players_row_settles_day_and_month(sheet, third, total):
    rows = [["1/2/2030", "Oz", TOO_MUCH], ["2/1/2030", "Oz", OTHER], [third, "Al", FULL]]
    assert counted(sheet([["Date", "Name", "List"], *rows])) == [(total, False), (280, False)]


@pytest.mark.parametrize(
    "times",
    [
        ("2030-01-03 9:00", ""),
        ("2030-01-03 9:00", "yesterday"),
        ("soon", "later"),
        ("10:00", "9:00"),
        ("2030-01-03", "2030-01-03"),
        ("1/2/2030 9:00", "2/1/2030 9:00"),
        ("31/31/2030 9:00", "2/1/2030 9:00"),
    ],
)
def test_time_stamps_that_leave_the_order_open_need_a_look(sheet, times):
    rows = [["Timestamp", "Name", "List"], [times[0], "Oz", TOO_MUCH], [times[1], "Oz", OTHER]]
    result = sheet(rows)
    assert counted(result) == [(270, True)]
    assert "time stamps" in result.json["problems"][0]["help"]
    rows[1][2] = OTHER
    assert counted(sheet(rows)) == [(270, False)]


@pytest.mark.parametrize(
    ("lists", "needs_look"),
    [
        ([FULL, "Sniper"], True),
        ([FULL, "2x Veterans (10)"], True),
        ([FULL, "Helicopter\nLight tank"], True),
        ([TOO_MUCH, "Sniper"], True),
        (["Jeep\nSniper", "2x Veterans (10)"], True),
        ([FULL, "Sniper", "Sniper\nJeep"], True),
        ([f"Army name: Green\n{FULL}", OTHER, f"Army name: Tan\n{OTHER}"], True),
        ([FULL, OTHER], False),
        ([FULL, f"{FULL}\nSniper"], False),
        ([TOO_MUCH, "Veterans (10)\nJeep"], False),
    ],
)
def test_a_replacement_that_may_be_an_addition_needs_a_look(sheet, lists, needs_look):
    rows = ([f"2030-01-0{day} 9:00", "Pia", text] for day, text in enumerate(lists, 1))
    ((_, found),) = counted(sheet([["Timestamp", "Name", "List"], *rows]))
    assert found == needs_look


def test_one_unit_on_each_of_a_players_rows_needs_a_look(sheet):
    assert counted(sheet([["Player", "List"], *[["Ben", "Light tank"]] * 3])) == [(150, True)]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Vehicles", "tank"),
        ("Vehicles", "Sherman"),
        ("Anything else?", "double everything"),
        ("Comments", "Tank"),
        ("Any support?", "Yes"),
        ("Is this in addition to your last answer?", "Yes"),
        ("Accept a free jet?", "Yes"),
        ("Which tank is in your list?", "The big one"),
        ("Weapon team", "mortr"),
        ("Club", "x2"),
        ("Club", "+ tank"),
        ("Army name", "Green and a jet"),
        ("Total points", "430"),
        ("Total points", "280 + tank"),
    ],
)
def test_a_cell_that_nothing_explains_is_quoted_and_needs_a_look(sheet, heading, cell):
    result = sheet([["Timestamp", "Name", "Army list", heading], ["2030-01-01 9:00", "Kim", FULL, cell]])
    assert counted(result) == [(280, True)]
    assert f"(column D) {cell}" in messages(result)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Email", "jet@x.example"),
        ("Phone", "+36 30 123 4567"),
        ("Team name", "Team Red"),
        ("Army name", "Tank Busters"),
        ("Have you paid the entry fee?", "Yes"),
        ("Total points", "280 pts"),
        ("Points limit", "300"),
        ("Anything else?", "No"),
        ("Comments", "Thanks!\nKim"),
    ],
)
def test_a_cell_that_its_column_explains_needs_no_look(sheet, heading, cell):
    assert counted(sheet([["Name", "Army list", heading], ["Kim", FULL, cell]])) == [(280, False)]


def test_units_in_the_players_name_or_above_the_header_need_a_look(sheet):
    assert counted(sheet([["Name", "List"], ["Ben + Heavy tank", FULL]])) == [(280, True)]
    assert counted(sheet([["And a tank"], ["Name", "List"], ["Ben", FULL]])) == [(280, True)]


def test_a_hidden_or_struck_out_row_is_neither_lost_nor_passed_in_silence(check):
    def mark(book, sheet):
        sheet.set_row(1, options={"hidden": True})
        sheet.write("B3", FULL, book.add_format({"font_strikeout": True}))

    rows = [["Player", "List"], ["Aino", FULL], ["Ben", FULL], ["Cleo", FULL]]
    items = check(write("a.xlsx", workbook({"A": rows}, mark)), *RULES).json["lists"]
    assert [(item["player"], item["verdict"], item["needs_look"]) for item in items] == [
        ("Aino", "legal", True),
        ("Ben", "illegal", True),
        ("Cleo", "legal", False),
    ]


def test_a_text_box_with_units_beside_a_form_is_not_skipped(check):
    content = workbook(
        {"A": [["Player", "List"], ["Ben", FULL]], "B": []}, lambda *all: all[2].insert_textbox(0, 0, "Jet")
    )
    assert outcomes(check(write("a.xlsx", content), *RULES))["a.xlsx [B]"] == ("unreadable", "no-list")


@pytest.mark.parametrize(
    "header",
    [
        ["Name", "Unit", "Qty"],
        ["Name", "Army", "Qty"],
        ["Name", "Army", "Points"],
        ["Name", "Type", "Points"],
        ["Name", "Army list entry", "Rank"],
        ["Név", "Egység", "Db"],
        ["Nimi", "Yksikkö", "Kpl"],
        ["Имя", "Отряд", "Количество"],
        ["Player", "Unit", "Qty"],
    ],
)
def test_one_army_is_never_split_into_players(sheet, header):
    number = "150" if "Points" in header else "1"
    result = sheet([header, *([name, "Light tank", number] for name in ("Alpha", "Bravo", "Charlie"))])
    assert (list(outcomes(result)), result.status > 0) == (["a.csv"], True)


def test_options_on_a_line_of_their_own_do_not_make_a_cell_a_list(sheet):
    result = sheet([["Name", "Unit"], ["Alpha", "Riflemen (10)\nbazooka"], ["Bravo", "Light tank"]])
    assert outcomes(result) == {"a.csv": ("legal", 210)}


def test_a_whole_list_in_one_cell_is_one_army(sheet):
    assert outcomes(sheet([[FULL]])) == {"a.csv": ("legal", 280)}


def test_an_error_names_its_cell(sheet, run):
    rows = [[], ["", "Name", "Unit", "Qty"], ["", "Alpha", "Jeep", "1"], [], ["", "Bravo", "Snipr", "1"]]
    assert messages(sheet(rows)) == 'there is no unit "Snipr" (in C5)'
    assert messages(sheet([["Unit", "Options"], ["Jeep", "lasers"]])).endswith("(in B2)")
    assert "(in B2)" in run("check", "a.csv", *RULES).out
    assert messages(sheet([["Player", "List"], ["Ben", ""], ["", FULL]])).splitlines() == [
        "this row has no list in cell B2",
        "this row has no player in cell A3",
    ]
