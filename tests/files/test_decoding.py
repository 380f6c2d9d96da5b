import pytest

from listbuilder import FileError
from listbuilder.files.decoding import decode

SAMPLES = {
    "cp1250": ["Kovács Őrs", "Könnyű tank – 150 pont", "Mesterlövész", "Páncélököl, lángszóró", "ÁÉ Győző"],
    "cp1252": ["Pitkäjousimiehet", "Aino Mäkelä", "Åke Hääkkinen", "ylipäällikkö", "“Jeep” – 40", "Määttä"],
    "cp1251": ["Группа: 4 стрелка", "Лёгкий пулемёт", "2x Снайпер", "Ян"],
}


@pytest.mark.parametrize(("page", "text"), [(page, text) for page in SAMPLES for text in SAMPLES[page]])
def test_code_pages_and_unicode(page, text):
    line = f'name = "{text}"\n'
    for encoding in (page, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
        assert decode(line.replace("\n", "\r\n").encode(encoding), "file") == line


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "Kovács Őrs\nLövész".encode() + b"\xc3"])
def test_what_is_damaged_or_no_text_is_refused(content):
    with pytest.raises(FileError, match=r"damaged|not a text file"):
        decode(content, "file")
