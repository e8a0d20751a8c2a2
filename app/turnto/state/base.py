"""What all the state models share."""

from typing import Any

from pydantic import BaseModel, ConfigDict, GetPydanticSchema
from pydantic_core import core_schema


class State(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    # Assignments are not validated, and pydantic's own bookkeeping for them is a tenth of the referee's time.
    __setattr__ = object.__setattr__


def _schema_on_first_use(model: type[BaseModel], _: Any) -> core_schema.CoreSchema:
    def dump(value: BaseModel, info: core_schema.SerializationInfo) -> Any:
        return value.model_dump(mode=info.mode, exclude_defaults=info.exclude_defaults)

    serializer = core_schema.plain_serializer_function_ser_schema(dump, info_arg=True)
    return core_schema.no_info_plain_validator_function(model.model_validate, serialization=serializer)


LAZILY = GetPydanticSchema(_schema_on_first_use)
"""Marks a part of a book within a game. Its large schema is then not built to resume a game that has no such part."""
