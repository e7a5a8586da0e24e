"""A clock that moves only when it is read.

The window fills each frame with as much work as `perf_counter` leaves time for. By this clock a frame does the same
work on any computer, however busy it is.
"""

import sys
import time
from itertools import count

TICK = 0.0002  # seconds, about what one slice of a job takes
_readings = count()


def perf_counter():
    return TICK * next(_readings)


def install():
    """For Clew's modules, both those that are imported and those to come."""
    for name, module in list(sys.modules.items()):
        if name.startswith("game.") and hasattr(module, "perf_counter"):
            module.perf_counter = perf_counter
    time.perf_counter = perf_counter
