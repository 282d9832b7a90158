import errno
import os

import pytest

from spacy_irf.escaping import for_terminal
from spacy_irf.files import atomic_write


def test_the_old_file_stands_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    path.chmod(0o600)
    with atomic_write(path) as stream:
        stream.write("é\r\n")
        stream.flush()
        assert path.read_text() == "old"
    assert path.read_bytes() == "é\r\n".encode()
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_full_disk_leaves_the_old_file_and_names_it(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(OSError) as caught, atomic_write(path):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert caught.value.filename == str(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_links_and_pipes_are_written_through(tmp_path):
    link, pipe = tmp_path / "link", tmp_path / "pipe"
    link.symlink_to(tmp_path / "new" / "real")
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    for path in (link, pipe):
        with atomic_write(path, binary=True) as stream:
            stream.write(b"x")
    assert link.is_symlink() and link.read_bytes() == os.read(reader, 9) == b"x"
    os.close(reader)


def test_terminal_text_holds_no_controls():
    assert for_terminal("a\x1b[2J\x9b\u202e\r\nb\té") == r"a\x1b[2J\x9b\u202e b é"
