"""The manual's links, anchors and repository paths all lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A path from one of our top folders. One with a placeholder, such as `ID`, does not match.
PATH = re.compile(
    r"(?<![\w./-])(?:benchmarks|docs|examples|scripts|src|tests)/[a-z0-9_./*-]+(?![\w./*-])"
)
MODULE = re.compile(r"-m ((?:benchmarks|scripts|tests)(?:\.[a-z_]+)+)\b")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and anchor of each relative link."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@every_page
def test_every_link_resolves(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


@every_page
def test_every_path_in_backticks_exists(page):
    code = " ".join(re.findall(r"`([^`]+)`", prose(page)))
    modules = [module.replace(".", "/") for module in MODULE.findall(code)]
    missing = [path for path in PATH.findall(code) if not any(ROOT.glob(path))]
    missing += [one for one in modules if not any((ROOT / (one + x)).exists() for x in ("", ".py"))]
    assert missing == []


def test_the_readme_leads_to_every_page():
    linked = {target for target, _ in links(ROOT / "README.md")}
    assert [page for page in PAGES[1:] if not linked & {page, page.parent}] == []
