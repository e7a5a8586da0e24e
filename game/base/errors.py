"""What can go wrong through no fault of the program, and the exit codes."""

OK = 0
FAILED = 1  # no route, or a check failed
BAD_INPUT = 2
GAVE_UP = 3


class ClewError(Exception):
    """An error with a message for the user. The command line prints it, and the window shows it in a panel."""

    exit_code = BAD_INPUT
