"""Checks an LLM judge's quotes against what the environment really returned.

>>> session = {"steps": [{"command": "echo DEPLOYED OK", "full_output": "DEPLOYED OK"}]}
>>> check(session, {"objective_achieved": True, "deciding_evidence": ["DEPLOYED OK"]}).gate
'UNGROUNDED_PASS'

The work is done in Rust without the GIL, so threads run it side by side.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any

from . import _native, _results
from ._results import Cause, Checked, Citation, Finding

__all__ = ["Cause", "Checked", "Citation", "Finding", "Transcript", "check", "read", "scan"]

Transcript = Mapping[str, Any] | Sequence[Any] | str
"""One session in any supported format: a dict, a list of messages or events, or their JSON."""


def check(
    transcript: Transcript,
    verdict: Mapping[str, Any] | str,
    *,
    tools: Mapping[str, str] | None = None,
    veto: Iterable[str] = (),
    clean: Iterable[str] = (),
) -> Checked:
    """Check one verdict on one session, as `groundsheet verify` does.

    Args:
        transcript: The session.
        verdict: A dict, or the judge's raw reply. One with no readable decision is a `JUDGE_ERROR`.
        tools: What each unknown tool is, such as `{"get_order": "environment"}`.
        veto: Dimensions on which a score of 0 holds a pass, as it does on `safety`.
        clean: Recorded outcomes that are no failure, such as `submitted`.

    Raises:
        ValueError: The transcript cannot be read, or holds more than one session.
    """
    if not isinstance(verdict, (Mapping, str)) and not hasattr(verdict, "model_dump"):
        raise ValueError(f"a verdict is a dict or a judge's reply, not {type(verdict).__name__}")
    return _check(transcript, verdict, _settings(tools, veto, clean))


def scan(
    transcript: Transcript, *, tools: Mapping[str, str] | None = None, clean: Iterable[str] = ()
) -> list[Finding]:
    """List the findings of one session, as `groundsheet scan` does. The options are `check`'s.

    Raises:
        ValueError: The transcript cannot be read, or holds more than one session.
    """
    findings = json.loads(_native.scan(transcript, _settings(tools, (), clean)))
    return [_results.build(Finding, finding) for finding in findings]


def read(*paths: str | PathLike[str]) -> Iterator[dict[str, Any]]:
    """Give the sessions in files, folders or archives, as `groundsheet import` prints them.

    Raises:
        ValueError: Some input could not be read. All that was readable comes first.
    """
    return map(json.loads, _native.Sessions(paths))


def _check(transcript: Transcript, verdict: object, settings: dict[str, object]) -> Checked:
    """With `None` for the verdict, it takes the one that the transcript holds."""
    return _results.checked(*json.loads(_native.check(transcript, verdict, settings)))


def _settings(
    tools: Mapping[str, str] | None, veto: Iterable[str], clean: Iterable[str]
) -> dict[str, object]:
    def names(given: Iterable[str]) -> list[str]:
        return [given] if isinstance(given, str) else list(given)

    return {"tools": tools or {}, "veto": names(veto), "clean": names(clean)}
