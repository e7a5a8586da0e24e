import gc
import signal

import pytest

from game.base import startup


def test_the_private_signal_module_does_what_the_public_one_does():
    received = []
    before = startup.signal.signal(startup.signal.SIGTERM, lambda number, _frame: received.append(number))
    try:
        assert startup.signal.getsignal(signal.SIGTERM) is signal.getsignal(signal.SIGTERM)
        signal.raise_signal(signal.SIGTERM)
    finally:
        startup.signal.signal(signal.SIGTERM, before)
    assert received == [signal.SIGTERM] and startup.signal.SIG_DFL == signal.SIG_DFL


def test_the_collector_is_on_again_after_an_import_that_fails():
    with pytest.raises(ModuleNotFoundError), startup.QuickImports():
        assert not gc.isenabled()
        import game.no_such_module  # noqa: F401
    assert gc.isenabled()
