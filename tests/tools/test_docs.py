"""The docs point only at pages, headings and files that exist."""

import re
from urllib.parse import unquote

import pytest

from tests.support import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
# Other pages also name the files of students and players, such as `ana/solver.py`.
PAGES_ABOUT_THE_CODE = {"architecture.md", "contributing.md", "performance.md"}
FOLDERS = ("assets", "docs", "examples", "game", "levels", "tests", "tools", ".ci")
FILES = [f"/{path.relative_to(ROOT).as_posix()}" for name in FOLDERS for path in (ROOT / name).rglob("*")]
FILES += [f"/{path.name}" for path in ROOT.iterdir()]


def prose(page):
    """The page without its code blocks."""
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"\s]+)', re.sub(r"`[^`]*`", "", prose(page)))
    return [unquote(target) for target in targets if "://" not in target]


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def project_paths(page):
    """The words in backticks that name a file or a folder of the project, except what the build makes."""
    words = [word for code in re.findall(r"`([^`]*)`", prose(page)) for word in code.split()]
    paths = [word for word in words if re.fullmatch(r"[\w.-]+(/[\w./-]*|\.py|\.pxd)", word) and "_compiled" not in word]
    if page.name in PAGES_ABOUT_THE_CODE:
        return paths
    return [path for path in paths if path.split("/")[0] in FOLDERS]


def exists(path):
    """A page may leave out the first folders of a path."""
    return any(file.endswith("/" + path.rstrip("/")) for file in FILES)


every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_links_lead_to_files_and_headings(page):
    assert [link for link in links(page) if not leads_somewhere(link, page)] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_no_two_headings_share_an_anchor(page):
    found = anchors(page)
    assert len(found) == len(set(found))


@every_page
def test_paths_in_backticks_exist(page):
    assert [path for path in project_paths(page) if not exists(path)] == []


@every_page
def test_modules_that_a_page_runs_exist(page):
    modules = re.findall(r"python -m ((?:tools|tests|game)[\w.]*)", page.read_text("utf-8"))
    paths = [ROOT / module.replace(".", "/") for module in modules]
    assert [
        path for path in paths if not path.with_suffix(".py").exists() and not (path / "__main__.py").exists()
    ] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in MANUAL} <= set(links(ROOT / "README.md"))


def test_every_image_is_shown():
    shown = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert {image.resolve() for image in (ROOT / "docs" / "images").iterdir()} <= shown


def test_each_function_in_the_call_chains_is_in_its_file():
    rows = re.findall(r"(?m)^\| `([\w/]+\.py)` \| `([\w.]+)` \|", (ROOT / "docs/architecture.md").read_text("utf-8"))
    assert len(rows) > 20
    for path, name in rows:
        source = (ROOT / "game" / path).read_text("utf-8")
        owner, _, function = name.rpartition(".")
        assert f"def {function}(" in source.partition(f"class {owner}" if owner else '"""')[2], name
