"""The manual's links lead somewhere, and its map of the code is whole."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links():
    """Each as the page that it is on, the file that it names, and its anchor."""
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]+`", "", prose(page))):
            yield page, (page.parent / file if file else page).resolve(), anchor


def test_every_link_and_anchor_resolves():
    broken = [
        (page.name, target.name, anchor)
        for page, target, anchor in links()
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked_to():
    files = {path.resolve() for path in [*PAGES[1:], *(ROOT / "docs").rglob("*.png")]}
    assert files - {target for page, target, _ in links() if target != page.resolve()} == set()


def test_the_architecture_page_names_every_package_and_test_folder():
    page = prose(ROOT / "docs" / "architecture.md")
    modules = [*(ROOT / "app" / "turnto").rglob("*.py"), *(ROOT / "tests").glob("*/*.py")]
    assert {module.parent.name for module in modules if f"{module.parent.name}/`" not in page} == set()
