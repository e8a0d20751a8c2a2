"""The plan in sentences and as data, for the line mode and for scripts."""

from typing import Any

from turnto.view.plan.model import PlanPlace, PlanView, Traces


def spoken(plan: PlanView) -> list[str]:
    """A line for each place, and for each passage that has something to tell."""
    lines = []
    for place in plan.places:
        parts = [f"{place.title} ({_where(plan, place)}).", *_told(place.traces)]
        for way, end in map(plan.leads_to, place.exits):
            parts.append(f"{way.capitalize()}: {end}.")
        lines.append(" ".join(parts))
    for link, traces in plan.passages:
        if told := _told(traces):
            lines.append(f"Between {plan.places[link.start].title} and {plan.places[link.end].title}. {' '.join(told)}")
    return lines


def _where(plan: PlanView, place: PlanPlace) -> str:
    numbers = place.traces.sections
    sections = f"section{'s' if numbers[1:] else ''} {', '.join(map(str, numbers))}"
    x, y, level = place.position
    return f"{sections}; x {x}, y {y}" + (f", level {level}" if plan.has_levels else "")


def _told(traces: Traces) -> list[str]:
    parts = ["You are here."] if traces.here else []
    if traces.victory:
        parts.append("A victory.")
    if traces.deaths:
        parts.append(f"Deaths: {traces.deaths}.")
    return parts + [f"Note: {text.rstrip('.')}." for _, text in traces.notes]


def as_data(plan: PlanView) -> list[dict[str, Any]]:
    return [
        {
            "sections": list(place.traces.sections),
            **place.position._asdict(),
            "label": place.label or None,
            "here": place.traces.here,
            "deaths": place.traces.deaths,
            "notes": [text for _, text in place.traces.notes],
            "untried": place.untried,
            "exits": [
                {"way": list(exit.way), "to": exit.to}
                for exit in place.exits
                if exit.to is not None and not exit.is_arrival
            ],
        }
        for place in plan.places
    ]
