import pytest

from listbuilder import FileError
from listbuilder.files.decoding import decode

SAMPLES = {
    "cp1250": ["Jiří Dvořák", "Łukasz Wałęsa", "Kovács Őrs", "Könnyű tank – 150 pont", "Mesterlövész", "Páncélököl, lángszóró", "ÁÉ Győző", "Győző"],
    "cp1252": ["Pitkäjousimiehet", "Aino Mäkelä", "Åke Hääkkinen", "ylipäällikkö", "“Jeep” – 40", "Määttä", "François Lefèvre", "2× Jeep"],
    "cp1251": ["Группа: 4 стрелка", "Лёгкий пулемёт", "2x Снайпер", "Иван Петров", "Иван"],
}  # fmt: skip
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
UNITS = '\n[[units]]\nunit = "machine-gunner"\ncount = 2\n'


@pytest.mark.parametrize("units", [0, 1, 6000], ids="{} units".format)
@pytest.mark.parametrize(("page", "name"), [(page, name) for page in SAMPLES for name in SAMPLES[page]])
def test_code_pages_and_unicode(page, name, units):
    text = UNITS * units + f'name = "{name}"\n'
    for encoding in (page, *UNICODE):
        assert decode(text.replace("\n", "\r\n").encode(encoding), "file") == text


@pytest.mark.parametrize("encoding", UNICODE)
def test_two_letters_are_enough_in_unicode(encoding):
    assert decode('name = "Ян"\n'.encode(encoding), "file") == 'name = "Ян"\n'


@pytest.mark.parametrize("text", ["", "BMW squad\n", "BMP század\n", "OTTO Mäkelä", "Jeep\x1b[2J\n"])
def test_text_that_starts_like_a_binary_file_or_has_a_control_code(text):
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "this is not a text file"),
        (bytes(range(256)), "this is not a text file"),
        (b"Jeep\n\0\1\2\3", "this is not a text file"),
        ("Kovács Őrs\nLövész".encode() + b"\xc3", "the file has a damaged character on line 2"),
        ("Kovács Őrs\nLövész\n".encode() + b"caf\xe9\nJeep\n", "the file has a damaged character on line 3"),
        ("Jeep\nSniper".encode("utf-16")[:-1], "the file has a damaged character on line 2"),
        ("\ufeffJeep\n".encode() + b"\xe9 x", "the file has a damaged character on line 2"),
    ],
)
def test_what_is_damaged_or_no_text_is_refused(content, message):
    with pytest.raises(FileError) as error:
        decode(content, "file")
    assert [(problem.code, problem.message) for problem in error.value.problems] == [("bad-encoding", message)]
