import os
import tracemalloc

import pytest

from game.base.reading import read_at_most
from tests.support import posix_only


@pytest.mark.parametrize(("data", "most"), [(b"", 3), (b"S.E", 2), (b"S.E", 3), (b"S.E\r\n\x1a.", 100)])
def test_it_reads_to_the_end_or_the_limit(tmp_path, data, most):
    (path := tmp_path / "maze.txt").write_bytes(data)
    assert read_at_most(path, most) == data[:most]


def test_a_small_file_needs_no_large_buffer(tmp_path):
    (path := tmp_path / "maze.txt").write_bytes(b"S.E")
    tracemalloc.start()
    read_at_most(path, 2**26)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**24


@posix_only("it names a pipe by its descriptor")
def test_a_pipe_is_read_to_its_end():
    outlet, inlet = os.pipe()
    os.write(inlet, b"S.E")
    os.close(inlet)
    assert read_at_most(f"/dev/fd/{outlet}", 100) == b"S.E"
    os.close(outlet)
