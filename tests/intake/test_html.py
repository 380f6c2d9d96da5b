import pytest

from listbuilder import FileError
from listbuilder.intake.readers.html import read_html
from tests.intake.documents import judged, labels


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<ul><li><p>Jeep</p><ul><li>Machine\n gun</ul></ul>Jet", "• Jeep\n  • Machine gun\nJet"),
        ("<div>Light&nbsp;<b>tank</b><!-- Jet --><br><br>Jeep</div>", "Light tank\n\nJeep"),
        ("<google-sheets-html-origin><table><tr><td>Jet<td>2</table></google-sheets-html-origin>", "Jet\t2"),
        ("<pre>Jeep\n  Machine gun</pre>", "Jeep\n  Machine gun"),
        ("<table><tr><td><p>Jet</p></td><td></td><td>150</td></tr></table>", "Jet\t\t150"),
        ("<table><tr><th>a<th>b<th>c<tr><td colspan=2>d<td>e<tr><td>f</table>", "a\tb\tc\nd\t\te\nf\t\t"),
        ("<table><tr><td><table><tr><td>Jet<td>2</table></table>", "Jet\t2"),
        ('<div>Jeep</div><blockquote type="cite"><div>Jet</div></blockquote>', "Jeep\n> Jet"),
        ('Jeep<blockquote style="margin:0 0 0 40px;border:none">Machine gun</blockquote>', "Jeep\n    Machine gun"),
        ('<p style="margin-left:.5in">Machine gun<o:p></o:p></p>', "    Machine gun"),
        ('<p style="mso-list:l0 level2 lfo1"><span style="mso-list:Ignore">o&nbsp;</span>Jeep</p>', "  • Jeep"),
        ('<input type="checkbox"> Jet<br><input type="checkbox" checked> Jeep', "☐ Jet\n☑ Jeep"),
        ('<ul><li aria-checked="false"><p>Jet</p></li></ul>', "• ☐ Jet"),
        ('<div style="background:navy"><font color="white">Jet</font></div>', "Jet"),
        ("<style>@media (prefers-color-scheme: dark) {p {color: white}} a:hover {color: red}</style><p>Jet", "Jet"),
    ],
)
def test_the_text_is_what_a_browser_shows(html, text):
    document = read_html(html, "a.html")
    assert (document.text, document.all_asides()) == (text, [])


@pytest.mark.parametrize(
    ("html", "label"),
    [
        *((f"<{tag}><b>Jet</b></{tag}>", "struck-out text") for tag in ("s", "strike", "del")),
        ('<p style="TEXT-DECORATION: underline line-through"><i style="text-decoration:none">Jet', "struck-out text"),
        ("<style>div > .old {text-decoration-line: line-through}</style><div><p class=old>Jet", "struck-out text"),
        ('<style>#a {display: none !important}</style><p id=a style="display:block">Jet', "hidden text"),
        ("<style>@media screen {.a {display: none}}</style><p class=a>Jet", "hidden text"),
        ("<table><tr hidden><td>Jet<td></table>", "hidden text"),
        ('<font color="ffffff">Jet</font>', "hidden text"),
        ('<table bgcolor="black"><tr><td>Jet</table>', "hidden text"),
        *(
            (f'<div style="{style}"><span>Jet</span></div>', "hidden text")
            for style in (
                *("visibility:hidden", "opacity:0", "color:#fff", "color:transparent", "color:rgb(250, 250, 250)"),
                *(
                    "font-size:0",
                    "font-size:10%",
                    "font:bold 1px serif",
                    "max-height:0;overflow:hidden",
                    "mso-hide:all",
                ),
                "text-indent:-9999px",
            )
        ),
        ("<textarea>Jet</textarea>", "a part that is not read: textarea"),
        ("<details><summary></summary>Jet</details>", "a part that is not read: details"),
        ('<input value="Jet">', "a part that is not read: input"),
        ('<img src="cid:1" alt="Jet">', "a picture"),
    ],
)
def test_what_does_not_plainly_stand_is_quoted_and_not_counted(html, label):
    _, total, problems = judged(f"<p>Sniper</p>{html}".encode(), "a.html")
    assert total == 10
    assert f"({label}) Jet" in problems


@pytest.mark.parametrize(
    ("html", "said"),
    [
        ('<p style="transform: scale(0)">Jet', "transform: scale(0)) Jet"),
        ('<p style="position:absolute">Jet', "position: absolute) Jet"),
        ('<style>p::after {content: "Jet"}</style><p>Jeep', '"Jet"'),
        ('<style>@import "more.css";</style><p>Jeep', "@import"),
        ('<link rel="stylesheet" href="more.css"><p>Jeep', "link"),
        ("<script>document.write(1)</script><p>Jeep", "script"),
    ],
)
def test_a_style_that_is_not_known_to_be_harmless_is_reported(html, said):
    (label,) = labels(read_html(html, "a.html").all_asides())
    assert said in label


def test_cells_beside_one_that_spans_rows_keep_their_columns():
    document = read_html("<table><tr><td rowspan=2>2<td>Jeep<tr><td>Jet</table>", "a.html")
    assert (document.text, labels(document.all_asides())) == ("2\tJeep\n\tJet", ["(cell merged over several rows) 2"])


def test_our_own_printout_is_not_read_as_a_typed_list():
    with pytest.raises(FileError, match="printed by listbuilder"):
        judged(b'<meta name="generator" content="listbuilder"><p>Sniper', "a.html")
