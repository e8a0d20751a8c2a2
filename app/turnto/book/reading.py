"""Reading a file that a person may have saved, and saying plainly what is wrong with it."""

from __future__ import annotations

import codecs
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from turnto.errors import FileError, reason_of
from turnto.words import clean, nearest

MAX_TEXT_BYTES = 16 * 2**20
MAX_NESTING = 40
MAX_PARTS = 750_000
ModelT = TypeVar("ModelT", bound=BaseModel)
Place = tuple[str | int, ...]
# Of the encodings that fit, the lowest is taken. The library's own `best()` reads the UTF-8 of "5€" as Windows-1252.
_ENCODING_RANKS = {"ascii": 0, "utf_8": 0, "utf_16": 0, "cp1252": 1, "latin_1": 2, "utf_16_le": 3, "utf_16_be": 3}
# In each of those encodings, a pair of bytes below 128 ends a character.
_WHOLE_CHARACTERS = re.compile(rb"(?:..)*[\0-\x7f]{2}", re.DOTALL)
# tomllib takes quadratic time and memory over a long dotted key.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING}}}""")
# Closing quotes are optional, so that no stretch of text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^\\"]++|\\.|"(?!""))*+"{0,5}|"(?:[^\\"\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, "this is a folder, not a file." if path.is_dir() else "this is not an ordinary file.")
        if path.stat().st_size > limit:
            raise FileError(path, f"the file is over the limit of {limit // 2**20} MiB.")
        return path.read_bytes()
    except OSError as error:
        raise FileError(path, f"{reason_of(error)}.") from None


def decode(raw: bytes) -> str:
    """The bytes as text, with its line ends made alike. What is not text comes back as replacement characters."""
    from charset_normalizer import from_bytes

    matches = from_bytes(
        raw.removeprefix(codecs.BOM_UTF8),
        cp_isolation=list(_ENCODING_RANKS),
        # A declared encoding, as in XML, is often left as it was when an editor saves in another.
        preemptive_behaviour=False,
        # Only a reading whose start is half NULs is this messy. The usual 0.2 refuses a name with a few symbols.
        threshold=3.5,
        steps=1,
        chunk_size=128,
    )
    text = str(min(matches, key=lambda match: _ENCODING_RANKS[match.encoding], default="\ufffd" * len(raw)))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_head(path: Path, size: int) -> str:
    """The text in a file's first `size` bytes, without any character that they cut in two."""
    with path.open("rb") as file:
        whole = _WHOLE_CHARACTERS.match(file.read(size))
    return decode(whole[0]) if whole else ""


def read_toml(path: Path, limit: int = MAX_TEXT_BYTES) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path, limit)), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    text = clean(text)
    if not text.strip():
        raise FileError(path, "the file is empty.")
    if len(text) > MAX_PARTS and _count_parts(text) > MAX_PARTS:
        raise FileError(path, f"it has more than {MAX_PARTS:,} keys, tables and list entries.")
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        data: dict[str, Any] = cleaned(tomllib.loads(text))
    except RecursionError:
        raise FileError(path, f"its tables and lists nest more than {MAX_NESTING} deep.") from None
    except ValueError as error:
        raise FileError(path, f"this is not valid TOML: {str(error)[:200]}.") from None
    return data


def _count_parts(text: str) -> int:
    """Roughly how many keys, tables and list entries the TOML has. Parsing takes up to a kilobyte for each."""
    return sum(map(_STRING_OR_COMMENT.sub("", text).count, "=.,[{"))


def cleaned(value: Any, depth: int = 0) -> Any:
    """Parsed TOML or JSON without control characters in any string. Raises RecursionError if it nests too deep."""
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, dict):
        return {clean(key): cleaned(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [cleaned(inner, depth + 1) for inner in value]
    return value


def require_format(data: dict[str, Any], newest: int, path: Path) -> None:
    version = data.get("format", newest)
    if isinstance(version, int) and version > newest:
        raise FileError(
            path, f"it has format {version}, and this turnto reads up to {newest}. Upgrade turnto to open it."
        )


@dataclass(frozen=True)
class Mistake:
    """One thing in a file that does not fit its model."""

    place: Place
    cause: str
    meant: str | None = None

    def __str__(self) -> str:
        where = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in self.place)
        return f"{where.lstrip('.')}: {self.cause}" if where else self.cause


def validate(model: type[ModelT], data: Any, path: Path) -> ModelT:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first, *others = mistakes(model, data, error)
        raise FileError(path, f"{first}{f' ({len(others)} more besides.)' if others else ''}") from None


def mistakes(model: type[BaseModel], data: Any, error: ValidationError) -> list[Mistake]:
    """Pydantic's findings in an author's words, one for each place, misspelt keys first."""
    found: dict[Place, Mistake] = {}
    for detail in sorted(error.errors(include_url=False), key=lambda detail: detail["type"] != "extra_forbidden"):
        place = _written_place(detail["loc"], data, missing=detail["type"] == "missing")
        if detail["type"] == "extra_forbidden":
            meant = nearest(str(place[-1]), _keys_at(model, detail["loc"][:-1]), cutoff=0.5)
            hint = f"Did you mean `{meant}`?" if meant else "Take it out."
            found[place] = Mistake(place, f"unknown key `{place[-1]}`. {hint}", meant)
        elif not _follows_from(place, detail["type"], found):
            cause = "this key is missing. Add it" if detail["type"] == "missing" else detail["msg"]
            cause = cause.removeprefix("Value error, ").replace("Input should", "this should")
            found[place] = Mistake(place, f"{cause.replace('tuple', 'list').replace('dictionary', 'table')}.")
    return list(found.values())


def _follows_from(place: Place, kind: str, found: dict[Place, Mistake]) -> bool:
    """Whether a finding only echoes an earlier one, as a missing key does its own misspelling."""
    if place in found:
        return True
    recent = list(found.values())[-50:]
    if kind == "missing":
        return any((*earlier.place[:-1], earlier.meant) == place for earlier in recent)
    return kind != "value_error" and any(earlier.place[: len(place)] == place for earlier in recent)


def _written_place(location: Sequence[str | int], data: Any, *, missing: bool) -> Place:
    """The location without the parts that pydantic adds for unions and short forms."""
    place: list[str | int] = []
    for part in location:
        in_list = isinstance(data, list) and isinstance(part, int) and part < len(data)
        if in_list or (isinstance(data, dict) and part in data):
            place.append(part)
            data = data[part]
    return (*place, location[-1]) if missing else tuple(place)


def _keys_at(model: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    for part in location:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if part in fields:
            model = next(_models_in(fields[str(part)].annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        annotation.model_rebuild()
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
