"""What all the state models share."""

from pydantic import BaseModel, ConfigDict


class State(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    # Assignments are not validated, and pydantic's own bookkeeping for them is a tenth of the referee's time.
    __setattr__ = object.__setattr__
