"""A health gauge that shows the latest wound."""

from turnto.ui.panes.flashing import BEATS
from turnto.ui.typeset import Line, gauge


def wounded_gauge(health: int, most: int, lost: int, width: int, beats_left: int, roles: str | None = None) -> Line:
    """The part just `lost` stands at half height. In a flash it is lit, and the light drains away."""
    full, (empty, empty_roles) = gauge(health, most, width, roles)
    cut = min(len(empty), max(1, round(lost * width / max(1, most)))) if lost > 0 else 0
    lit = round(cut * beats_left / BEATS)
    return [full, ("▃" * lit, "accent reverse"), ("▃" * (cut - lit), "dim"), (empty[cut:], empty_roles)]
