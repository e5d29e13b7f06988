"""What `check` and `scan` give, under the names that the command line prints."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar

_Result = TypeVar("_Result", bound="Citation | Cause | Finding")


@dataclass(frozen=True)
class Citation:
    """One of the judge's quotes, and where it was found."""

    quote: str
    channel: str
    """`real_output` if the environment returned it."""
    reason: str
    """How it matched, or why it was refused, such as `exact` or `self_printed`."""
    step: int | None
    """Counts from 1, as `line` does."""
    line: int | None
    cautions: list[str]
    relevance: str | None


@dataclass(frozen=True)
class Cause:
    """What happened in the session to hold a pass."""

    hold: str
    sentence: str
    steps: list[int]


@dataclass(frozen=True)
class Checked:
    """A verdict with its quotes checked. It is true only if it is `admitted`."""

    admitted: bool
    """A `GROUNDED_PASS` with no hold."""
    gate: str
    """`GROUNDED_PASS`, `UNGROUNDED_PASS`, `FAIL_GROUNDED`, `FAIL_UNCITED` or `JUDGE_ERROR`."""
    holds: list[str]
    causes: list[Cause]
    citations: list[Citation]
    overall: float | None
    error: str | None
    """Why the verdict could not be read, for a `JUDGE_ERROR`."""

    def __bool__(self) -> bool:
        return self.admitted


@dataclass(frozen=True)
class Finding:
    """A fact about a session that needs no judge."""

    kind: str
    step: int | None
    """Counts from 1. `None` if the fact is about the whole session."""
    sentence: str


def build(kind: type[_Result], members: dict[str, Any]) -> _Result:
    values: list[Any] = [members.get(field.name) for field in fields(kind)]
    return kind(*values)


def checked(line: dict[str, Any], admitted: bool) -> Checked:
    return Checked(
        admitted=admitted,
        gate=line["gate"],
        holds=line["holds"],
        causes=[build(Cause, cause) for cause in line.get("causes", [])],
        citations=[build(Citation, citation) for citation in line["citations"]],
        overall=line["overall"],
        error=line.get("error"),
    )
