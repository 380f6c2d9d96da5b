import pytest

from listbuilder.formats.text import read_text
from tests.events.senders import RULES, as_csv, event, event_problems, outcomes, picture, workbook, write, zipped

HEADER = ["Timestamp", "Your name", "Army name", "Paste your army list", "Comments"]
ROWS = [
    ["2030-01-02 10:00", "Kovács Őrs", "Green", "Riflemen (10), bazooka\nSniper", "See you,\nŐrs"],
    ["2030-01-03 10:00", "Ben", "Tan; Inc", "Jeep, machine gun", ""],
]
READ = [("Kovács Őrs", 70), ("Ben", 50)]


def read(result):
    return [(item["player"], item["totals"].get("points")) for item in result.json["lists"]]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_any_usual_separator_and_encoding_is_read_past_titles_and_empty_rows(check, separator, encoding):
    rows = [["Army lists of the players"], [], ["Exported", "Monday"], HEADER, ROWS[0], [""] * 5, ROWS[1]]
    result = check(write("a.csv", as_csv(rows, separator).encode(encoding)), *RULES)
    assert read(result) == READ
    assert list(outcomes(result)) == ["a.csv (row 5)", "a.csv (row 7)"]


@pytest.mark.parametrize(
    "header",
    [
        ["Időbélyeg", "Név", "A sereg neve", "Sereglista", "Megjegyzés"],
        ["Aikaleima", "Pelaajan nimi", "Joukkueen nimi", "Armeijalista", "Muuta"],
        ["Отметка времени", "Игрок", "Название армии", "Список армии", "Прочее"],
        ["When", "Player", "Army", "Paste it here", "Username"],
        ["Submitted", "PLAYER ", "List name", "List (such as: 10 Riflemen, with your name)", "Player's e-mail"],
    ],
)
def test_the_columns_are_found_by_themselves(check, header):
    assert read(check(write("a.xlsx", workbook({"A": [header, *ROWS]})), *RULES)) == READ


def test_a_sheet_with_no_header_loses_no_row(check):
    write("a.csv", as_csv([["Kovács Őrs", "Sniper\nJeep"], ["Player", "My list\nSniper"]]))
    assert read(check("a.csv", *RULES)) == [("Kovács Őrs", 50), ("Player", 10)]
    write("a.csv", as_csv([["Aino", "Snipr\nJep"], ["Ben", "Sniper\nJeep"]]))
    assert read(check("a.csv", *RULES)) == [("Aino", 0), ("Ben", 50)]


def test_a_first_and_a_last_name_are_joined(check):
    write("a.csv", as_csv([["First name", "Last name", "List"], ["Aino", "Mäkelä", "Sniper"]]))
    assert read(check("a.csv", *RULES)) == [("Aino Mäkelä", 10)]


@pytest.mark.parametrize(
    ("header", "cells", "flag", "choice"),
    [
        (["Player", "List A", "List B"], ["Ben", "Jeep", "Sniper"], "--list-column", "list b"),
        (["Player", "List", "The rest"], ["Ben", "Jeep", "Sniper\n\nRaiders"], "--list-column", "C"),
        (["List", "Player 1", "Player 2"], ["Sniper", "Aino", "Ben"], "--player-column", "Player 2"),
    ],
)
def test_unclear_columns_are_named_with_the_flag_that_settles_it(check, header, cells, flag, choice):
    write("a.csv", as_csv([header, cells]))
    (problem,) = check("a.csv", *RULES).json["lists"][0]["problems"]
    assert f'"{header[1]}" (B) or "{header[2]}" (C)' in problem["message"]
    assert flag in problem["help"]
    assert read(check("a.csv", *RULES, flag, choice)) == [("Ben", 10)]


@pytest.mark.parametrize("line", ["Aino,", ",Jeep", "Aino,Jeep,machine gun", "Aino,https://example.org/list"])
def test_a_row_that_may_be_half_a_list_is_unreadable(check, line):
    result = check(write("a.csv", f"Player,List\nBen,Sniper\n{line}\n"), *RULES)
    assert list(outcomes(result).values()) == [("legal", 10), ("unreadable", "bad-row")]


@pytest.mark.parametrize(
    "rows",
    [
        [["Unit", "Size", "Options", "Points"], ["Riflemen", "10", "Bazooka", "60"], ["Jeep", "", "", "40"]],
        [["Riflemen (10), bazooka"], ["Jeep"]],
        [["Player:", "Ben"], [], ["Unit", "Points"], ["Riflemen (10), bazooka", "60"], ["Jeep", "40"]],
    ],
)
def test_a_sheet_that_is_one_army_is_read_as_one(check, rows):
    assert outcomes(check(write("a.xlsx", workbook({"A": rows})), *RULES)) == {"a.xlsx": ("legal", 100)}


def test_an_army_with_a_unit_a_row_never_passes_in_pieces(check):
    rows = [["Name", "Unit"], ["Thunder", "Light tank"], ["Lightning", "Light tank"]]
    assert [item["verdict"] == "legal" for item in check(write("a.csv", as_csv(rows)), *RULES).json["lists"]] == [False]


def test_an_open_quote_does_not_swallow_the_rows_below(check):
    result = check(write("a.csv", 'Player,List\nBen,"Sniper\nAino,Jeep\n'), *RULES)
    assert outcomes(result) == {"a.csv": ("unreadable", "bad-syntax")}


def test_a_comment_that_speaks_of_a_unit_asks_for_a_look(check):
    write("a.csv", as_csv([HEADER, ROWS[0], ["", "Ben", "Sniper Inc", "Jeep", "Oh, and a mortar"]]))
    plain, commented = check("a.csv", *RULES).json["lists"]
    assert (plain["needs_look"], commented["needs_look"]) == (False, True)
    assert ["(column E) Oh, and a mortar" in problem["message"] for problem in commented["problems"]] == [True]


def test_the_form_says_whose_a_row_is(check):
    write("a.csv", as_csv([["Player", "List"], ["Aino", "Jeep"], ["Ben", "Player: Aino\nSniper"]]))
    assert read(check("a.csv", *RULES)) == [("Aino", 40), ("Ben", 10)]


def test_every_sheet_is_read_or_named(check):
    sheets = {"Notes": [["Doors open at nine"]], "One": [HEADER, ROWS[0]], "Two": [HEADER, ROWS[1]], "Empty": []}
    result = check(write("a.xlsx", workbook(sheets)), *RULES)
    assert (read(result), result.json["skipped"]) == (READ, ["a.xlsx [Notes]"])


def test_formatted_text_is_read_in_any_column(check):
    def fill(book, sheet):
        sheet.write("C7", "Ben")
        sheet.write_rich_string("AB7", "Sniper\r\n", book.add_format({"bold": True}), "Jeep")
        sheet.write_blank("XFD7", None, book.add_format({"bold": True}))

    assert read(check(write("a.xlsx", workbook({"A": []}, fill)), *RULES)) == [("Ben", 50)]


def test_of_two_rows_the_later_counts_and_the_change_is_told(check):
    write("a.csv", as_csv([["Player", "List"], ["Kovács Őrs", "9x Sniper\nJeep"], ["ors kovacs", "Jeep\n2x Sniper"]]))
    result = check("a.csv", "--event", event('entrants = ["Kovács Őrs"]'))
    earlier, later = result.json["lists"]
    assert (result.status, earlier["verdict"], earlier["replaced_by"]) == (0, "illegal", "a.csv (row 3)")
    assert later["changes"] == ["removed 7x Sniper", "total 130 → 60", "now legal"]
    assert event_problems(result) == [("replaced-entry", "Kovács Őrs")]


@pytest.mark.parametrize(
    ("times", "counted_row"),
    [
        (["2030/01/02 1:00:00 PM GMT+2", "2030/01/02 11:00:00 AM GMT+2"], 2),
        (["2030. 01. 03. 9:00:00", "2030. 01. 02. 10:00:00"], 2),
        (["13.1.2030 klo 9.00.00", "12.1.2030 klo 10.00.00"], 2),
        (["47486.5", "47486.25"], 2),
        (["1/2/2030 9:00", "2/1/2030 9:00"], 3),
        (["2030-01-03", ""], 3),
        (["2030/01/02 1:05:00 du. CET", "2030/01/02 11:05:00 de. CET"], 2),
        (["2030/01/02 11:05:00 a.m. GMT-5", "2030/01/02 1:05:00 p.m. GMT-5"], 3),
        (["2030/01/02 1:05:00 p.m. GMT-5", "2030/01/02 11:05:00 a.m. GMT-5"], 2),
        (["2030-01-02T13:05:00.120Z", "2030-01-02T11:05:00.500Z"], 2),
        (["2030/01/02 11:05:00 vorm. MEZ", "2030/01/02 1:05:00 nachm. MEZ"], 3),
    ],
)
def test_later_means_later_in_time_when_the_sheet_was_sorted(check, times, counted_row):
    write("a.csv", as_csv([["Timestamp", "Player", "List"], *([time, "Ben", "Sniper"] for time in times)]))
    counted = [item["source"] for item in check("a.csv", *RULES).json["lists"] if not item["replaced_by"]]
    assert counted == [f"a.csv (row {counted_row})"]


def test_the_time_of_sending_counts_and_not_that_of_starting(check):
    rows = [["47486.1", "47488.1", "Ben", "Sniper"], ["47487.1", "47487.2", "Ben", "Jeep"]]
    result = check(write("a.csv", as_csv([["Start time", "Completion time", "Name", "List"], *rows])), *RULES)
    assert [item["replaced_by"] for item in result.json["lists"]] == [None, "a.csv (row 2)"]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        (["Username", "Name (as on the list of entrants)", "List"], ["b@example.org", "Ben", "Sniper"]),
        (["Name", "Name2", "List"], ["Ben", "BEN", "Sniper"]),
    ],
)
def test_the_player_is_found_among_the_columns_that_a_form_adds(check, header, cells):
    assert read(check(write("a.csv", as_csv([header, cells])), *RULES)) == [("Ben", 10)]


def test_an_army_that_goes_on_in_another_column_does_not_pass(check):
    write("a.csv", as_csv([["Name", "Infantry", "Vehicles"], ["Ben", "Veterans (10)\nSniper", "Heavy tank"]]))
    (item,) = check("a.csv", *RULES).json["lists"]
    assert (item["verdict"], item["breaks_rule"]) == ("illegal", False)
    assert "(column C) Heavy tank" in item["problems"][0]["message"]
    (item,) = check("a.csv", *RULES, "--list-column", "B").json["lists"]
    assert (item["verdict"], item["needs_look"]) == ("legal", True)


@pytest.mark.parametrize("cell", ["Please give them bayonets", "https://example.org/upload"])
def test_an_option_or_an_upload_in_another_cell_asks_for_a_look(check, cell):
    write("a.csv", as_csv([["Name", "List", "More"], ["Ben", "Veterans (10)", cell]]))
    (item,) = check("a.csv", *RULES).json["lists"]
    assert (item["verdict"], item["needs_look"]) == ("legal", True)


def test_an_options_letters_within_other_words_do_not(check):
    write("a.csv", as_csv([["Time", "Name", "List"], ["2030/01/02 9:05:00 AM GMT", "Ben", "Jeep, MG"]]))
    assert check("a.csv", *RULES).json["lists"][0]["problems"] == []


def test_a_players_units_on_a_row_each_do_not_replace_one_another(check):
    write("a.csv", as_csv([["Player", "Unit", "Count"], ["Ben", "Sniper", "9"], ["Ben", "Jeep", "1"]]))
    assert outcomes(check("a.csv", *RULES)) == {"a.csv": ("unreadable", "unclear-column")}


def test_a_list_that_lost_its_line_ends_needs_a_look_and_breaks_no_rule(check):
    write("a.toml", 'units = [{ unit = "jeep", options = ["sniper"] }]')
    (item,) = check("a.toml", *RULES).json["lists"]
    assert (item["verdict"], item["needs_look"], item["breaks_rule"]) == ("illegal", True, False)


@pytest.mark.parametrize("rest", ["APC", "Hevy tnk [200]"])
def test_an_army_that_goes_on_in_another_sheet_does_not_pass(check, rest):
    write("a.xlsx", workbook({"Foot": [["Veterans (10)"]] * 3, "Wheels": [[rest]]}))
    items = check("a.xlsx", *RULES).json["lists"]
    assert {item["verdict"] for item in items} == {"illegal"}
    assert f"(sheet Wheels) {rest}" in items[0]["problems"][0]["message"]


def test_sheets_of_different_players_are_lists_of_their_own(check):
    write("a.xlsx", workbook({"Aino": [["Jeep"]], "Second": [["Player: Ben"], ["Sniper"]]}))
    result = check("a.xlsx", "--event", event('entrants = ["Aino", "Ben"]'))
    assert (result.status, read(result)) == (0, [("Aino", 40), ("Ben", 10)])


@pytest.mark.parametrize(
    ("add", "verdict", "said"),
    [
        (lambda _, sheet: sheet.insert_textbox("C3", "Jet"), "illegal", "(text box) Jet"),
        (lambda _, sheet: sheet.insert_image("C3", "a.png", picture()), "legal", "(a picture)"),
        (lambda _, sheet: sheet.write_comment("A1", "Or a jet"), "legal", "(comment) Or a jet"),
        (lambda book, _: book.add_worksheet().insert_textbox("C3", "Jet"), "illegal", "(text box) Jet"),
    ],
)
@pytest.mark.parametrize("rows", [[["Jeep"]], [["Unit", "Qty"], ["Jeep", 1]]])
def test_what_lies_over_an_armys_cells_is_reported(check, rows, add, verdict, said):
    (item,) = check(write("a.xlsx", workbook({"A": rows}, add)), *RULES).json["lists"]
    assert (item["verdict"], item["needs_look"], said in item["problems"][0]["message"]) == (verdict, True, True)


@pytest.mark.parametrize(("span", "text", "verdict"), [("A1:A2", "2x", "illegal"), ("B1:C1", "Sniper", "legal")])
def test_a_count_that_spans_rows_does_not_pass_for_the_first_alone(check, span, text, verdict):
    content = workbook({"A": [["2x", "Sniper"], ["", "Mortar"]]}, lambda _, sheet: sheet.merge_range(span, text))
    (item,) = check(write("a.xlsx", content), *RULES).json["lists"]
    assert item["verdict"] == verdict


def test_a_fault_in_a_reader_costs_only_its_own_file_or_row(check, monkeypatch):
    def read_or_fail(text, *more):
        return {}["fault"] if "Jeep" in text else read_text(text, *more)

    monkeypatch.setattr("listbuilder.formats.text.read_text", read_or_fail)
    write("a.csv", as_csv([["Player", "List"], ["Aino", "Jeep"], ["Ben", "Sniper"]]))
    write("b.zip", zipped({"a.txt": "Jeep", "b.txt": "Sniper"}))
    assert list(outcomes(check(".", *RULES)).values()) == [("unreadable", "cannot-read"), ("legal", 10)] * 2


@pytest.mark.parametrize(
    ("below", "needs_look"),
    [("Helicopter", True), (",,Helicopter", True), ("2030-01-03 10:00,,Helicopter", False), ("Sent on Monday", False)],
)
def test_a_list_that_may_go_on_in_the_next_row_needs_a_look(check, below, needs_look):
    write("a.csv", f"Timestamp,Player,List\n2030-01-02 10:00,Aino,Sniper\n{below}\n")
    first, second = check("a.csv", *RULES).json["lists"]
    assert (first["verdict"], first["needs_look"], second["verdict"]) == ("legal", needs_look, "unreadable")


@pytest.mark.parametrize(("keys", "last"), [("", "source"), ("mail-corrections = true", "source,email,marks")])
def test_the_summary_has_more_columns_only_if_the_event_calls_for_them(run, keys, last):
    write("a.csv", "Email,Player,List\na@example.org,Aino,Sniper\na@example.org,Aino,Jeep\n")
    header = run("check", "a.csv", "--event", event(keys), "--format", "csv").out.splitlines()[0]
    assert header.endswith(f"fingerprint,{last}")


def test_the_heading_of_a_single_column_is_not_the_name_of_the_army(check):
    (item,) = check(write("a.csv", "Units\nJeep\nSnipr\n"), *RULES).json["lists"]
    assert item["name"] is None
    assert [problem["message"][-7:] for problem in item["problems"]] == ["(in A3)"]
