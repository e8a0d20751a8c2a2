"""Reading a file that a person may have saved, and saying plainly what is wrong with it."""

from __future__ import annotations

import codecs
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

from pydantic import AliasChoices, BaseModel, ValidationError
from pydantic.fields import FieldInfo

from turnto.book.toml_text import STRING_OR_COMMENT, Place
from turnto.errors import FileError, reason_of
from turnto.words import clean, nearest

MAX_TEXT_BYTES = 16 * 2**20
MAX_NESTING = 40
MAX_PARTS = 750_000
ModelT = TypeVar("ModelT", bound=BaseModel)
_WANTED = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    **dict.fromkeys(("model_type", "dict_type"), "a table, such as { key = value }"),
    "string_type": "a text between quotation marks",
    "tuple_type": "a list, between [ and ]",
}
# Of the encodings that fit, the lowest is taken. The library's own `best()` reads the UTF-8 of "5€" as Windows-1252.
_ENCODING_RANKS = {"ascii": 0, "utf_8": 0, "utf_16": 0, "cp1252": 1, "latin_1": 2, "utf_16_le": 3, "utf_16_be": 3}
# In each of those encodings, a pair of bytes below 128 ends a character.
_WHOLE_CHARACTERS = re.compile(rb"(?:..)*[\0-\x7f]{2}", re.DOTALL)
# tomllib takes quadratic time and memory over a long dotted key.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING}}}""")


class TomlSlip(FileError):
    """A file that is not valid TOML."""

    def __init__(self, path: Path, line: int, advice: str) -> None:
        super().__init__(path, f"line {line} is not valid TOML. {advice}")
        self.line, self.advice = line, advice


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
    except tomllib.TOMLDecodeError as error:
        from turnto.book.toml_slips import slip_in

        slip = slip_in(text, str(error))
        raise TomlSlip(path, slip.line, str(slip)) from None
    except ValueError as error:
        raise FileError(path, f"this is not valid TOML: {str(error)[:200]}.") from None
    return data


def _count_parts(text: str) -> int:
    """Roughly how many keys, tables and list entries the TOML has. Parsing takes up to a kilobyte for each."""
    return sum(map(re.sub(STRING_OR_COMMENT, "", text, flags=re.DOTALL).count, "=.,[{"))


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


class Mistake(NamedTuple):
    """One thing in a file that does not fit its model."""

    place: Place
    cause: str
    meant: str | None = None
    is_missing: bool = False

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
    meant: dict[Place, list[str]] = defaultdict(list)
    around: set[Place] = set()
    for detail in sorted(error.errors(include_url=False), key=lambda detail: detail["type"] != "extra_forbidden"):
        kind = detail["type"]
        place = _written_place(detail["loc"], data, missing=kind == "missing")
        if kind == "extra_forbidden":
            holder, table = _model_at(model, detail["loc"][:-1]), place[:-1]
            given = [*reduce(getitem, table, data), *meant[table]]
            found[place] = mistake = _unknown_key(place, holder, given)
            for name, field in holder.model_fields.items():
                meant[table] += _keys_of(name, field) if mistake.meant in _keys_of(name, field) else []
        # A missing key only echoes its misspelling, and a list that is too short the faults of its entries.
        elif place not in found and not (
            place[-1] in meant[place[:-1]] if kind == "missing" else kind != "value_error" and place in around
        ):
            found[place] = Mistake(place, _cause(kind, detail["msg"]), is_missing=kind == "missing")
        around.update(place[:length] for length in range(len(place)))
    return list(found.values())


def _cause(kind: str, message: str) -> str:
    if kind == "missing":
        return "this key is missing. Add it."
    if kind in _WANTED:
        return f"this should be {_WANTED[kind]}."
    cause = message.removeprefix("Value error, ").replace("Input should", "this should")
    return f"{cause.replace('tuple', 'list').replace('dictionary', 'table')}."


def _unknown_key(place: Place, model: type[BaseModel], given: list[str]) -> Mistake:
    """Suggests the nearest key that the table does not have yet, or else one that it must have."""
    key, spellings = str(place[-1]), {name: _keys_of(name, field) for name, field in model.model_fields.items()}
    if same := next((keys for keys in spellings.values() if key in keys), None):
        return Mistake(place, f"`{key}` says the same as `{next(one for one in same if one in given)}`. Take one out.")
    free = {name: keys for name, keys in spellings.items() if not {name, *keys} & set(given)}
    required = [keys[0] for name, keys in free.items() if model.model_fields[name].is_required()]
    meant = nearest(key, chain(*free.values()), cutoff=0.5) or nearest(key, required, cutoff=0)
    if meant:
        return Mistake(place, f"unknown key `{key}`. Did you mean `{meant}`?", meant)
    if twin := nearest(key, chain(*spellings.values()), cutoff=0.7):
        return Mistake(place, f"unknown key `{key}`. Did you mean `{twin}`?")
    known = ", ".join(keys[0] for keys in spellings.values())
    return Mistake(place, f"unknown key `{key}`. Take it out, or use one of: {known}.")


def _keys_of(name: str, field: FieldInfo) -> list[str]:
    alias = field.validation_alias
    return [str(key) for key in alias.choices] if isinstance(alias, AliasChoices) else [field.alias or name]


def _written_place(location: Sequence[str | int], data: Any, *, missing: bool) -> Place:
    """The location without the parts that pydantic adds for unions and short forms."""
    place: list[str | int] = []
    for part in location:
        in_list = isinstance(data, list) and isinstance(part, int) and part < len(data)
        if in_list or (isinstance(data, dict) and part in data):
            place.append(part)
            data = data[part]
    return (*place, location[-1]) if missing else tuple(place)


def _model_at(model: type[BaseModel], location: Sequence[str | int]) -> type[BaseModel]:
    for part in location:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if part in fields:
            model = next(_models_in(fields[str(part)].annotation), model)
    return model


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        annotation.model_rebuild()
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
