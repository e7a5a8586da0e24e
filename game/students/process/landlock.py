"""Limits the files that this process and its children can open, with Linux's Landlock.

Landlock also keeps them from tracing, or reading the memory of, any process outside.
"""

import os
import stat
import struct

from game.students.process.linux import call

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = PATH_BENEATH = 1

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
MAKE_DEVICES, TRUNCATE, DEVICE_IOCTL = 1 << 6 | 1 << 11, 1 << 14, 1 << 15
ON_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE | DEVICE_IOCTL
RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}  # the number of rights in each version of Landlock; later ones have 16
RIGHTS = {
    "own": ~MAKE_DEVICES,
    "read": EXECUTE | READ_FILE | READ_DIR,
    "list": READ_DIR,
    "use": READ_FILE | WRITE_FILE | TRUNCATE | DEVICE_IOCTL,  # Node.js opens its terminal again, and sets it up
}
ALWAYS = [
    *(["use", f"/dev/{name}"] for name in ("null", "zero", "random", "urandom", "stdout")),
    ["read", "/dev/stdin"],
    ["read", "/proc/self"],
]


def version() -> int:
    return call("syscall", CREATE_RULESET, None, 0, ASK_VERSION, name="Landlock")


def restrict(grants: list[list[str]]) -> None:
    """A grant is a key of RIGHTS and a path. All that is not granted is refused from now on."""
    known = (1 << RIGHTS_KNOWN.get(version(), 16)) - 1
    ruleset = call("syscall", CREATE_RULESET, struct.pack("Q", known), 8, 0, name="Landlock")
    for kind, path in grants + ALWAYS:
        try:
            target = os.open(path, os.O_PATH)
        except OSError:
            continue
        mode = os.fstat(target).st_mode
        rights = RIGHTS[kind] & known & (known if stat.S_ISDIR(mode) else ON_FILES)
        if not stat.S_ISFIFO(mode):  # Landlock has no rules for pipes, and needs none
            call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, target), 0, name=path)
        os.close(target)
    call("syscall", RESTRICT_SELF, ruleset, 0, name="Landlock")
    os.close(ruleset)
