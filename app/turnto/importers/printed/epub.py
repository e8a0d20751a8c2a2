"""Reading an EPUB 2 or 3: its XHTML pages, in the order of its spine."""

import posixpath
from urllib.parse import unquote

from turnto.errors import FileError
from turnto.importers.printed.anchors import with_links_numbered
from turnto.importers.printed.lines import Line, check_line_count
from turnto.importers.printed.packages import Package, check_text_size
from turnto.importers.printed.webpage import read_html
from turnto.words import one_line

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
# Kobo's and Apple's locks, which need not list the pages that they encrypt.
_LICENCES = ("rights.xml", "META-INF/rights.xml", "META-INF/sinf.xml")


def read_epub(package: Package) -> tuple[list[Line], str]:
    """The book's lines, and its title."""
    names, title = _spine(package)
    members = [package.member(name) for name in names]
    check_text_size(package.path, members)
    pages = {member.name: member.text() for member in members}
    garbled = [name for name, page in pages.items() if page.strip() and not page.lstrip().startswith("<")]
    if _encrypted(package) & set(map(str.lower, names)) or (garbled and any(name in package for name in _LICENCES)):
        raise FileError(package.path, "this e-book is locked with DRM, so only its seller's app can read it.")
    if garbled:
        raise package.damaged(garbled[0], "is not a page of text")
    lines: list[Line] = []
    for page in with_links_numbered(pages).values():
        lines += read_html(page)[0]
        check_line_count(len(lines))
    return lines, title


def _spine(package: Package) -> tuple[list[str], str]:
    """The names of the pages but for the table of contents, and the book's title."""
    root_file = package.xml(CONTAINER).find(".//{*}rootfile[@full-path]")
    if root_file is None:
        raise package.damaged(CONTAINER, "names no book")
    listing_name = unquote(root_file.attrib["full-path"]).lstrip("/")
    listing = package.xml(listing_name)
    contents = {one.get("href") for one in listing.iterfind(".//{*}reference[@type='toc']")}
    addresses = {
        item.get("id"): item.get("href", "")
        for item in listing.iterfind(".//{*}item")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    }
    # Pages marked `linear="no"` stay: a gamebook's sections often are, so that they cannot be leafed through.
    spine = [addresses[key] for one in listing.iterfind(".//{*}itemref") if (key := one.get("idref")) in addresses]
    folder = posixpath.dirname(listing_name)
    names = (
        posixpath.normpath(posixpath.join(folder, unquote(address)))
        for address in [one for one in spine if one not in contents] or spine
    )
    return list(dict.fromkeys(names)), one_line(listing.findtext(".//{*}title", ""))


def _encrypted(package: Package) -> set[str]:
    """The parts that are encrypted. In a book without DRM, its fonts may be."""
    parts = package.xml(_ENCRYPTION).iterfind(".//{*}CipherReference") if _ENCRYPTION in package else ()
    return {unquote(part.get("URI", "")).lstrip("/").lower() for part in parts}
