"""What an EPUB and a DOCX have in common: each is a zip of XML parts that name one another."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree import ElementTree

from turnto.book.reading import MAX_TEXT_BYTES
from turnto.errors import FileError
from turnto.importers.members import Member
from turnto.words import one_line


class Package:
    def __init__(self, path: Path, members: Mapping[str, Member]) -> None:
        self.path = path
        # Programs that write these are careless of letter case.
        self._members = {name.lower(): member for name, member in members.items()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def member(self, name: str) -> Member:
        if name not in self:
            raise self.damaged(name, "is missing")
        return self._members[name.lower()]

    def xml(self, name: str) -> ElementTree.Element:
        text = self.member(name).text().lstrip()
        if "<!ENTITY" in text:
            raise self.damaged(name, "declares entities, which turnto never expands")
        try:
            return ElementTree.fromstring(text)
        except ElementTree.ParseError as error:
            raise self.damaged(name, f"is not valid XML at line {error.position[0]}") from None

    def damaged(self, name: str, cause: str) -> FileError:
        return FileError(self.path, f"the file is damaged: its part {one_line(name)[:100]} {cause}.")


def check_text_size(path: Path, members: Iterable[Member]) -> None:
    if sum(member.size for member in members) > MAX_TEXT_BYTES:
        raise FileError(path, f"its text is over the limit of {MAX_TEXT_BYTES // 2**20} MiB.")
