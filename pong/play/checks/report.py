"""What an inspection finds, and how long it may look."""

from dataclasses import dataclass, field

PATIENCE = 7  # seconds of processor time, for one file


@dataclass
class Report:
    """What was found out about one file."""

    problems: list[str] = field(default_factory=list)  # any of these makes it "not ok"
    notes: list[str] = field(default_factory=list)
    figures: dict[str, object] = field(default_factory=dict)  # by their keys in the JSON
