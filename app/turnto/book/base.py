"""What all the content models share: strictness, and the short forms that authors may write."""

import re
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

FORMAT = 2
MAX_SECTIONS = 20_000
MAX_SECTION_NUMBER = 999_999
MAX_FIGURE = 9_999
MAX_FOES = 20
MAX_COUNT = 99
"""The most of one item that can be given or taken at once."""
UNBOUNDED = 10**9


class Fixed(BaseModel):
    """Content, which play never changes. Schemas are built on first use, which halves the start-up cost."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, validate_by_name=True, serialize_by_alias=True, defer_build=True
    )


def one_or_many(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


@lru_cache(maxsize=1024)
def bounds(span: int | str) -> tuple[int, int]:
    """The lowest and highest number of a span: `5`, `"0-4"`, `"7 or more"` or `"3 or less"`."""
    found = re.fullmatch(r"(-?\d{1,6})(?: ?[-–] ?(-?\d{1,6})| or (more|less))?", str(span).strip().lower())
    if not found:
        raise ValueError(f'"{span}" is no span of numbers. Write 5, "0-4", "7 or more" or "3 or less"')
    first = int(found[1])
    if found[3]:
        return (first, UNBOUNDED) if found[3] == "more" else (-UNBOUNDED, first)
    last = int(found[2] or first)
    if last < first:
        raise ValueError(f'"{span}" runs backwards. Write "{last}-{first}"')
    return first, last


def within(number: int, span: int | str) -> bool:
    low, high = bounds(span)
    return low <= number <= high


def checked_span(span: Any) -> Any:
    bounds(span if isinstance(span, int | str) else str(span))
    return span


def checked_id(name: str) -> str:
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name) or name != name.lower() or len(name.encode()) > 160:
        raise ValueError("an id is lower-case words joined by hyphens, such as the-salt-road")
    return name


Names = Annotated[tuple[str, ...], BeforeValidator(one_or_many)]
Numbers = Annotated[tuple[int, ...], BeforeValidator(one_or_many)]
Span = Annotated[int | str, BeforeValidator(checked_span)]
Id = Annotated[str, AfterValidator(checked_id)]
Figure = Annotated[int, Field(ge=0, le=MAX_FIGURE)]
SectionNumber = Annotated[int, Field(ge=0, le=MAX_SECTION_NUMBER)]
