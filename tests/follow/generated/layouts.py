"""Puts the parts of a program into one file, or shares them out among modules, headers or classes."""

import re

from tests.follow.generated.languages import FILE_NAMES, indented, library_imports

C_FUNCTION = re.compile(r"^(\w[^\n(={]*\(.*?\)) \{(?:.*\}|\n(?s:.*?)\n\})$", re.MULTILINE)
C_VARIABLE = re.compile(r"^(\w[^\n(={]*?)(?: = [^;]*)?;$", re.MULTILINE)
JAVA_CLASS = re.compile(r"^static (class (\w+) \{\n(?s:.*?)\n\})$", re.MULTILINE)
DEFINED_NAME = re.compile(r"^(?=\w)[^\n=(]*?(\w+)(?: =|\()", re.MULTILINE)
STRING_OR_NAME = re.compile(r"""".*?"|'.*?'|(?<![.\w])\w+""")


def files_of(language, layout, store, search, main):
    """The text of each file, by its name. `store` is the container's code, and `search` all else outside `main`."""
    imports = library_imports(language, store + search + main)
    if layout == "one-file" or not store:
        store, search = "", _joined(store, search)
    if layout != "search-apart":
        search, main = "", _joined(search, main)
    write = {"python": _modules, "java": _classes}.get(language, _translation_units)
    files = write(language, layout, imports, store, search, main)
    return {name: f"{text}\n" for name, text in files.items()}


def _joined(*parts):
    return "\n\n".join(part.strip("\n") for part in parts if part.strip())


def _qualified(main, owner, search):
    """Writes `owner.` before each name that `search` defines."""
    names = DEFINED_NAME.findall(search)
    return STRING_OR_NAME.sub(lambda word: f"{owner}.{word[0]}" if word[0] in names else word[0], main)


def _modules(language, _layout, imports, store, search, main):
    files = {}
    if store:
        files["store.py"] = store.strip("\n")
        imports += "\nfrom store import " + ", ".join(re.findall(r"^class (\w+)", store, re.MULTILINE))
    if search:
        files["walker.py"] = _joined(imports, search)
        imports, main = "import walker", _qualified(main, "walker", search)
    return {FILE_NAMES[language]: _joined(imports, main), **files}


def _classes(language, _layout, imports, store, search, main):
    def wrapped(name, body):
        return "\n".join([f"public class {name} {{", *map(str.rstrip, indented(body.split("\n"))), "}"])

    files = {f"{name}.java": text for text, name in JAVA_CLASS.findall(store)}
    if search:
        files["Walker.java"] = _joined(imports, wrapped("Walker", search))
    return {FILE_NAMES[language]: _joined(imports, wrapped("Main", _qualified(main, "Walker", search))), **files}


def _translation_units(language, layout, imports, store, search, main):
    files = {}
    for name, code in (("store", store), ("walker", search)):
        if not code:
            continue
        include = f'#include "{name}.h"'
        definitions = [found[0] for kind in (C_VARIABLE, C_FUNCTION) for found in kind.finditer(code)]
        if definitions and layout != "store-in-header":
            files[f"{name}.{language}"] = _joined(include, *definitions)
            code = C_FUNCTION.sub(r"\1;", C_VARIABLE.sub(r"extern \1;", code))
        guard = f"{name.upper()}_H"
        files[f"{name}.h"] = _joined(f"#ifndef {guard}\n#define {guard}", imports, code, "#endif")
        imports = include
    return {FILE_NAMES[language]: _joined(imports, main), **files}
