"""A pane that can flash for a moment."""

from textual.timer import Timer

from turnto.ui.panes.base import Pane, ViewT

BEATS = 3
_BEAT_SECONDS = 0.1


class FlashingPane(Pane[ViewT]):
    """A flash changes only colours, so its first frame already shows the true result, and no key need wait for it."""

    beats_left = 0
    """Counts down from `BEATS` during a flash. `draw` reads it."""
    _clock: Timer | None = None

    def flash(self) -> None:
        """Begins a flash. Call it before giving the pane its new view, which then draws the first frame."""
        self.end_flash()
        self.beats_left = BEATS
        self._clock = self.set_interval(_BEAT_SECONDS, self._beat)

    def end_flash(self) -> None:
        if self._clock:
            self._clock.stop()
            self._clock, self.beats_left = None, 0
            self.redraw()

    def _beat(self) -> None:
        if self.beats_left > 1:
            self.beats_left -= 1
            self.redraw()
        else:
            self.end_flash()
