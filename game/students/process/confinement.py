"""What a confined program is given: the system, the toolchain, and a few variables."""

import errno
import glob
import os
import platform
import re
import shutil
import site
import sys
import tempfile
from collections.abc import Iterable, Iterator

from game.base.native import PACKAGE
from game.students.process.child import Child
from game.students.process.launch import Confinement, Launch
from game.students.process.machine import MachineError
from game.text import _

SYSTEM = (
    "/bin", "/sbin", "/lib*", "/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share", "/usr/*-linux-*",
    "/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/nix/store", "/gnu/store",
    "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/alternatives", "/etc/localtime", "/etc/timezone", "/etc/locale.alias",
    "/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/os-release", "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies", "/etc/java*", "/etc/python3*", "/etc/mono", "/etc/perl", "/etc/php", "/etc/clang",
    "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu",
)  # fmt: skip
# These are the readable parts of a tool's installation, such as /opt/gcc or a virtual environment.
INSTALLED = ("bin", "lib", "lib64", "libexec", "include", "conf", "*-linux-*", "pyvenv.cfg")
TOOL_HOMES = ("JAVA_HOME", "GOROOT", "RUSTUP_HOME", "DOTNET_ROOT", "PYENV_ROOT")
TOOL_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "CLASSPATH")
VARIABLES = (
    *TOOL_HOMES, *TOOL_PATHS, "PATH", "LANG", "LC_ALL", "LC_CTYPE", "CC", "CXX", "PYENV_VERSION", "CLEW_PURE",
    "SDKROOT", "DEVELOPER_DIR",  # macOS
    "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROGRAMFILES", "INCLUDE", "LIB", "LIBPATH",  # Windows
)  # fmt: skip


def bare_environment(folder: str) -> dict[str, str]:
    """What a compiler needs, and no secrets. The home and the temporary files are in `folder`."""
    kept = {name: os.environ[name] for name in VARIABLES if name in os.environ}
    kept["PYTHONUSERBASE"] = site.getuserbase()  # Clew's dependencies may be installed there
    return kept | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), folder)


def confinement_for(command: str, allowed: Iterable[str], secrets: Iterable[str]) -> Confinement:
    """The system, Python, and the tools and files that `command` names, without the `secrets` that lie among them."""
    wanted = [path for pattern in SYSTEM for path in glob.glob(pattern)]
    wanted += [PACKAGE, sys.executable, site.getusersitepackages(), *site.getsitepackages()]
    wanted += [*_installation(sys.prefix), *_installation(sys.base_prefix), *_named_in(command)]
    wanted += [path for name in TOOL_HOMES + TOOL_PATHS for path in os.environ.get(name, "").split(os.pathsep)]
    home = os.path.realpath(os.path.expanduser("~"))
    roots = {os.path.realpath(path) for path in wanted if os.path.isabs(path) and os.path.exists(path)}
    roots = {root for root in roots if not _is_within(home, root)} | set(map(os.path.realpath, allowed))
    hidden = {os.path.realpath(path) for path in (*secrets, home, tempfile.gettempdir())}
    readable: set[str] = set()
    listable: set[str] = set()

    def grant(path: str, hidden: set[str]) -> None:
        """Landlock has no way to take a right back, so a folder that holds a secret is granted entry by entry."""
        inside = {secret for secret in hidden if secret != path and _is_within(secret, path)}
        if not inside:
            readable.add(path)
        elif os.path.isdir(path):
            listable.add(path)  # Python lists a folder to import from it
            for entry in os.scandir(path):
                if entry.path not in inside and not entry.is_symlink():
                    grant(entry.path, inside)

    for root in roots:
        if os.path.isdir(root) or root not in hidden:
            grant(root, hidden)
    return Confinement(tuple(sorted(readable)), tuple(sorted(listable)))


def why_unconfinable() -> str:
    """Returns why this system cannot confine a program, or "" if it can. It finds out by confining one."""
    if sys.platform != "linux":
        return _("only Linux can do that")
    from game.students.process.seccomp import MACHINES

    if os.uname().machine not in MACHINES or sys.maxsize < 2**32:
        return _("that needs a 64-bit Python on x86-64 or ARM64")
    try:
        with tempfile.TemporaryDirectory() as folder:
            launch = Launch("exit 0", 10, 60, bare_environment(folder), folder, confinement_for("", [], []))
            with Child(launch, b"") as child:
                list(child.lines())
    except MachineError as failure:
        if failure.error.filename not in ("Landlock", "seccomp", "capset"):
            raise  # running unconfined would not help
        return _refusal(failure.error)
    said = child.last_words.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or child.crash or str(child.exit_code)) if child.exit_code else ""


def _refusal(error: OSError) -> str:
    if error.filename == "seccomp" and error.errno == errno.EBUSY:  # Linux allows a process only one listener
        if "microsoft" in platform.release().lower():
            return _(
                "WSL is using the seccomp listener that Clew needs, as it does with mirrored networking. "
                "Set networkingMode=NAT in .wslconfig, and run wsl --shutdown"
            )
        return _("Clew is running in a container or sandbox that is using the seccomp listener that Clew needs")
    if error.filename == "Landlock" and error.errno == errno.EOPNOTSUPP:
        return _("this Linux has Landlock, but it is turned off: add landlock to the kernel's lsm= option")
    cause = f"{error.filename}: {error.strerror}"
    if error.errno in (errno.EPERM, errno.EACCES):
        return _("Clew is running in a container or sandbox that forbids it ({cause})", cause=cause)
    return _("that needs Linux 5.13 or later with Landlock and seccomp turned on ({cause})", cause=cause)


def _named_in(command: str) -> Iterator[str]:
    for match in re.finditer(r""""([^"]*)"|'([^']*)'|([^\s"';&|()<>=:]+)""", command):
        word = match[match.lastindex or 0]
        if os.path.isabs(word) and os.path.isfile(word):
            yield word
        if (os.path.isabs(word) or os.sep not in word) and (tool := shutil.which(word)):
            yield tool
            for path in (tool, os.path.realpath(tool)):
                prefix, folder = os.path.split(os.path.dirname(path))
                if folder == "shims":  # a version manager, such as pyenv
                    yield prefix
                elif folder == "bin":
                    yield from _installation(prefix)


def _installation(prefix: str) -> list[str]:
    if os.path.realpath(prefix) == os.path.realpath(os.path.expanduser("~")):
        return []
    return [path for part in INSTALLED for path in glob.glob(os.path.join(glob.escape(prefix), part))]


def _is_within(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))
