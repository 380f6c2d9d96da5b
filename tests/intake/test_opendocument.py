import pytest

from listbuilder.intake.readers.opendocument import read_odt
from listbuilder.intake.tables import read_tables
from tests.intake.documents import judged, labels, opendocument


def styles(family, properties, group="text"):
    """Returns the style "Child", which inherits the properties from its parent."""
    return f'<style:style style:name="Parent" style:family="{family}"><style:{group}-properties {properties}/></style:style><style:style style:name="Child" style:family="{family}" style:parent-style-name="Parent"/>'


def cell(text="", attributes=""):
    return f"<table:table-cell {attributes}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"


def row(cells, attributes=""):
    return f"<table:table-row {attributes}>{cells}</table:table-row>"


def sheet(rows, attributes="", style=""):
    content = opendocument("spreadsheet", f'<table:table table:name="Army" {attributes}>{rows}</table:table>', style)
    (table,) = read_tables(content, "a.ods")
    return table.text, labels(table.all_asides())


MARKS = {
    'style:text-line-through-style="solid"': "(struck-out text) Jet",
    'text:display="none"': "(hidden text) Jet",
    'fo:color="#ffffff"': "(hidden text) Jet",
    'fo:font-size="2pt"': "(hidden text) Jet",
}


def test_a_document_keeps_its_bullets_indents_and_columns():
    item = "<text:list><text:list-item><text:p>{}</text:p>{}</text:list-item></text:list>"
    wide = cell("Jet", 'table:number-columns-spanned="2"') + "<table:covered-table-cell/>" + cell("2")
    body = f'{item.format("Jeep", item.format("Machine<text:s/>gun", ""))}<text:p text:style-name="Child">Truck</text:p><table:table>{row(wide)}</table:table>'
    document = read_odt(opendocument("text", body, styles("paragraph", 'fo:margin-left="0.5in"', "paragraph")), "a.odt")
    assert (document.text, document.all_asides()) == ("• Jeep\n  • Machine gun\n    Truck\nJet\t\t2", [])


@pytest.mark.parametrize("properties", MARKS)
@pytest.mark.parametrize(
    ("family", "body"),
    [
        ("paragraph", '<text:p text:style-name="Child">Jet</text:p>'),
        ("text", '<text:p><text:span text:style-name="Child">Jet</text:span></text:p>'),
    ],
)
def test_marked_text_is_quoted_and_not_counted(family, body, properties):
    content = opendocument("text", f"<text:p>Sniper</text:p>{body}", styles(family, properties))
    *outcome, problems = judged(content, "a.odt")
    assert outcome == ["illegal", 10]
    assert MARKS[properties] in problems


@pytest.mark.parametrize(
    ("outer", "label"),
    [
        ("<text:p><office:annotation>{}</office:annotation></text:p>", "comment"),
        ("<draw:frame><draw:text-box>{}</draw:text-box></draw:frame>", "text box"),
        ("<text:p><text:note><text:note-body>{}</text:note-body></text:note></text:p>", "footnote"),
        ("<text:tracked-changes><text:deletion>{}</text:deletion></text:tracked-changes>", "tracked deletion"),
        ('<text:section text:display="none">{}</text:section>', "hidden text"),
        ("<text:bibliography>{}</text:bibliography>", "a part that is not read: text:bibliography"),
    ],
)
def test_what_stands_beside_the_text_is_quoted_and_not_counted(outer, label):
    body = "<text:p>Sniper</text:p>" + outer.format("<text:p>Jet</text:p>")
    _, total, problems = judged(opendocument("text", body), "a.odt")
    assert total == 10
    assert f"({label}) Jet" in problems


def test_repeated_rows_and_cells_are_expanded_only_where_they_hold_something():
    rest = cell("", 'table:number-columns-repeated="16000"')
    fives = cell("", 'office:value-type="float" office:value="5" table:number-columns-repeated="2"')
    rows = row(cell("Veterans") + cell() + fives + rest, 'table:number-rows-repeated="2"')
    assert sheet(rows + row(rest, 'table:number-rows-repeated="1000000000"')) == (
        "Veterans\t\t5\t5\nVeterans\t\t5\t5",
        [],
    )


@pytest.mark.parametrize("properties", MARKS)
def test_a_cell_takes_its_mark_from_its_own_style_or_its_columns(properties):
    own = row(cell("Jet", 'table:style-name="Child"'))
    inherited = '<table:table-column table:default-cell-style-name="Child"/>' + row(cell("Jet"))
    for rows in (own, inherited):
        assert sheet(rows, style=styles("table-cell", properties)) == ("", [MARKS[properties]])


@pytest.mark.parametrize(
    ("rows", "attributes"),
    [
        (row(cell("Jet"), 'table:visibility="filter"'), ""),
        ('<table:table-column table:visibility="collapse"/>' + row(cell("Jet")), ""),
        (row("<table:covered-table-cell><text:p>Jet</text:p></table:covered-table-cell>"), ""),
        (row(cell("Jet")), 'table:style-name="Child"'),
    ],
)
def test_hidden_rows_columns_and_sheets_are_hidden_text(rows, attributes):
    assert sheet(rows, attributes, styles("table", 'table:display="false"', "table")) == ("", ["(hidden text) Jet"])


def test_a_list_style_can_nest_an_item_and_give_it_a_checkbox():
    style = '<text:list-style style:name="L"><text:list-level-style-bullet text:level="1" text:bullet-char="☐"/></text:list-style>'
    body = '<text:list text:style-name="L"><text:list-item><text:p text:style-name="List_20_Bullet_20_2">Jet</text:p></text:list-item></text:list>'
    assert read_odt(opendocument("text", body, style), "a.odt").text == "  • ☐ Jet"
