import errno
from pathlib import Path

import pytest

from listbuilder import FileError
from listbuilder.files.reading import cause, read_bytes
from tests.support import marked_language


@pytest.mark.parametrize(
    ("name", "mention"),
    [("missing.toml", "no such file"), (".", "a folder"), ("big.toml", "limit of 0.001 MB"), ("a\0b", "a character")],
)
def test_a_file_that_cannot_be_read_says_why(name, mention):
    Path("big.toml").write_bytes(b"#" * 1001)
    with pytest.raises(FileError, match=mention):
        read_bytes(Path(name), 1000)


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOSPC, "⟦there is no space left on the disk⟧"), (errno.EMFILE, "⟦the system reports the error EMFILE⟧")],
)
def test_the_systems_own_words_are_never_shown(number, words):
    with marked_language() as language:
        assert cause(OSError(number, "in the system's language")).local(language) == words
