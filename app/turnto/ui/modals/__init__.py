"""Screens that are shown over another, and give back a value when they are dismissed."""

from turnto.ui.modals.form import Field, Form
from turnto.ui.modals.progress import Progress
from turnto.ui.modals.question import Question, alert, confirm
from turnto.ui.modals.reader import Reader

__all__ = ["Field", "Form", "Progress", "Question", "Reader", "alert", "confirm"]
