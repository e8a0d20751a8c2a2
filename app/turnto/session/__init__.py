"""One game in play: doing, undoing and saving."""

from turnto.session.opening import Damaged, Ways, open_copy, recover, resume, start, warm_up
from turnto.session.session import Session

__all__ = ["Damaged", "Session", "Ways", "open_copy", "recover", "resume", "start", "warm_up"]
