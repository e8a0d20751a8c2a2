"""Printing an edition as one HTML page or as an EPUB 3, from the templates in content/export/."""

import re
from base64 import b64encode
from datetime import datetime
from functools import cache
from io import BytesIO
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from turnto import paths
from turnto.authoring.export.edition import Edition
from turnto.authoring.export.prose import fit_for_xml

# An e-reader lays out a whole file at each jump, so the files are kept short.
_SECTIONS_IN_A_FILE = 25


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(paths.CONTENT / "export"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _render(template: str, edition: Edition, **more: object) -> bytes:
    book = edition.book
    language = book.language if re.fullmatch(r"[a-z]{2,3}(-[a-z]{2})?", book.language) else "und"
    text = _templates().get_template(template).render(edition=edition, book=book, language=language, **more)
    return fit_for_xml(text).encode()


def as_html(edition: Edition) -> bytes:
    sources = {
        plate.name: f"data:{plate.media_type};base64,{b64encode(plate.content).decode()}" for plate in edition.plates
    }
    return _render("page.html", edition, sources=sources, files=dict.fromkeys(edition.book.sections, ""))


def as_epub(edition: Edition, modified: datetime) -> bytes:
    starts = range(0, len(edition.sections), _SECTIONS_IN_A_FILE)
    runs = {
        f"sections-{place}.xhtml": edition.sections[start : start + _SECTIONS_IN_A_FILE]
        for place, start in enumerate(starts, 1)
    }
    shared = {
        "sources": {plate.name: plate.name for plate in edition.plates},
        "files": {section.number: name for name, run in runs.items() for section in run},
    }
    pages = {"front.xhtml": _render("part.xhtml", edition, part="front", **shared)}
    pages |= {name: _render("part.xhtml", edition, part="sections", run=run, **shared) for name, run in runs.items()}
    pages["back.xhtml"] = _render("part.xhtml", edition, part="back", **shared)
    identifier = uuid5(NAMESPACE_URL, b"".join(pages.values()).decode())
    members = {
        "package.opf": _render("package.opf", edition, pages=pages, identifier=identifier, modified=modified),
        "nav.xhtml": _render("part.xhtml", edition, part="nav", **shared),
        "book.css": _render("book.css", edition),
        **pages,
        **{plate.name: plate.content for plate in edition.plates},
    }
    with ZipFile(archive := BytesIO(), "w") as epub:
        epub.writestr(ZipInfo("mimetype"), "application/epub+zip", ZIP_STORED)
        epub.writestr(ZipInfo("META-INF/container.xml"), _render("container.xml", edition), ZIP_DEFLATED)
        for name, content in members.items():
            epub.writestr(ZipInfo(f"book/{name}"), content, ZIP_DEFLATED)
    return archive.getvalue()
