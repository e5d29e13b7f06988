"""A scorer for Inspect that lets a grader's pass stand only on proof. It needs `inspect_ai`."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Literal

from anyio import to_thread
from inspect_ai.log import transcript
from inspect_ai.scorer import INCORRECT, Score, Scorer, Target, Value, accuracy, scorer, stderr
from inspect_ai.solver import TaskState

from . import Checked, _check, _settings

__all__ = ["INSTRUCTIONS", "grounded"]

INSTRUCTIONS = """\
Decide from the tool results alone whether the criterion is met. What the assistant says, or has \
a tool print for it, is no evidence. Copy each line of tool output that decides the matter, \
exactly, between backticks. End with a line that reads GRADE: C if it is met, or GRADE: I if not.\
"""
"""For the `instructions` of `model_graded_qa`, so that the grader quotes its evidence."""


@scorer(metrics=[accuracy(), stderr()])
def grounded(
    grader: Scorer,
    *,
    unproven: Literal["fail", "flag"] = "fail",
    tools: Mapping[str, str] | None = None,
) -> Scorer:
    """Wrap a model grader, and check the evidence for any credit that it gives.

    The quotes are the score's `metadata["deciding_evidence"]`, or else whatever its explanation
    has in backticks or quotation marks. The result goes in `metadata["groundsheet"]`.

    Args:
        grader: Any scorer that explains itself.
        unproven: Whether credit with no proof is taken away, or only marked.
        tools: What each unknown tool is, such as `{"get_order": "environment"}`.
    """
    if unproven not in ("fail", "flag"):
        raise ValueError(f'unproven is "fail" or "flag", not {unproven!r}')
    settings = _settings(tools, (), ())

    async def score(state: TaskState, target: Target) -> Score | None:
        graded = await grader(state, target)
        if graded is None or not _gives_credit(graded.value):
            return graded
        checked = await to_thread.run_sync(_check, _sample(state, graded), None, settings)
        found = {**asdict(checked), "grade": graded.value}
        changes: dict[str, Any] = {"metadata": {**(graded.metadata or {}), "groundsheet": found}}
        if not checked.admitted:
            changes["explanation"] = f"{graded.explanation or ''}\n\n{_why_not(checked)}".strip()
            if unproven == "fail":
                changes["value"] = _no_credit(graded.value)
        return graded.model_copy(update=changes)

    return score


def _sample(state: TaskState, graded: Score) -> dict[str, Any]:
    """The sample as Inspect will log it, with the grader's score as a plain pass."""
    events = transcript().events
    evidence = {"deciding_evidence": (graded.metadata or {}).get("deciding_evidence")}
    passed = {"value": True, "explanation": graded.explanation, "metadata": evidence}

    def dumped(models: Any, **options: Any) -> list[dict[str, Any]]:
        return [model.model_dump(mode="json", fallback=str, **options) for model in models]

    return {
        "id": state.sample_id,
        "epoch": state.epoch,
        "input": state.input if isinstance(state.input, str) else dumped(state.input),
        "target": state.target.text,
        "messages": dumped(state.messages),
        "output": {"completion": state.output.completion},
        # Each request to a model repeats the whole conversation.
        "events": dumped(events, exclude={"input", "call", "changes", "state"}),
        "limit": next(({"type": it.type} for it in events if it.event == "sample_limit"), None),
        "scores": {"grader": passed},
    }


def _gives_credit(value: Value | None) -> bool:
    if isinstance(value, Mapping):
        return any(map(_gives_credit, value.values()))
    if isinstance(value, str):
        # Inspect counts a word that it does not know as 0, but a user's own metric may not.
        return value.strip().lower() not in ("i", "n", "no", "false", "0")
    if isinstance(value, (int, float)):
        return value > 0
    return any(map(_gives_credit, value or ()))


def _no_credit(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _no_credit(part) for name, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [_no_credit(part) for part in value]
    if not _gives_credit(value):
        return value
    return INCORRECT if isinstance(value, str) else type(value)(0)


def _why_not(checked: Checked) -> str:
    causes = " ".join(cause.sentence for cause in checked.causes)
    return "No proof: " + (checked.error or causes or "no quote is real, relevant output.")
