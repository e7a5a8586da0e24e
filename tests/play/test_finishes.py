import hashlib

from game.maze.level import Level
from game.play.progress import Progress, Record, fingerprint


def test_a_win_with_help_is_finished_and_has_no_record(tmp_path):
    assert Progress(tmp_path).is_new
    Progress(tmp_path).add_finish("helped")
    Progress(tmp_path).add_record("alone", Record(4, 4, 3))
    progress = Progress(tmp_path)
    assert [progress.is_finished(key) for key in ("helped", "alone", "other")] == [True, True, False]
    assert progress.record("helped") is None and not progress.is_new


def test_a_tight_thread_and_cut_corners_make_another_level():
    plain = Level.from_rows("S.E", moves=8)
    assert fingerprint(plain) == hashlib.sha256(b"3 8 0 S.E").hexdigest()[:24]
    others = [Level.from_rows("S.E", moves=8, thread="tight"), Level.from_rows("S.E", moves=8, corners="cut")]
    assert len({fingerprint(each) for each in (plain, *others)}) == 3
    for rule in ("tight", "solid"):
        expected = hashlib.sha256(f"3 4 0 {rule} S.E".encode()).hexdigest()[:24]
        assert fingerprint(Level.from_rows("S.E", thread=rule)) == expected
