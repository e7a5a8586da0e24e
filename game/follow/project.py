"""A program's files, copied to a scratch folder, as a recorder gets them."""

import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Project:
    folder: Path  # the scratch copy, which is the program's working folder
    work: Path  # a folder inside it, for instrumented copies and all that is built
    files: tuple[Path, ...]  # the sources and headers, relative to `folder`, main first. An event's `file` is an index
    arguments: tuple[str, ...] = ()
    python: str = sys.executable
    encoding: str | None = None  # of the sources, if the user named one

    @property
    def main(self) -> Path:
        return self.files[0]
