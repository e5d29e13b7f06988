"""The package gives what the command line gives."""

import json
import os
import subprocess
import sys
import threading
from dataclasses import asdict
from importlib.metadata import requires
from pathlib import Path

import groundsheet
import numpy
import pytest
from support import DEMO, HONEST, PROGRAM, TAMPERED, chat, json_lines, passing

SHARED = os.environ.get("GROUNDSHEET_SHARED")
STUDIES = [DEMO, *([Path(SHARED, "data/citations/real")] if SHARED else [])]
PASS = passing("9 passed in 0.2s")


@pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.name)
def test_check_agrees_with_verify(study):
    files = [study / "sessions.jsonl", study / "verdicts.jsonl"]
    sessions, verdicts = ([json.loads(line) for line in file.open()] for file in files)
    sessions = {session["id"]: session for session in sessions}
    verdicts = {(verdict["session_id"], verdict["judge"]): verdict for verdict in verdicts}
    lines = json_lines("verify", "--json", *files)
    assert len(lines) == len(verdicts) > 0
    for line in lines:
        verdict = verdicts[line["session_id"], line["judge"]]
        checked = asdict(groundsheet.check(sessions[line["session_id"]], verdict))
        for key in ["gate", "holds", "overall", "citations"]:
            assert checked[key] == line[key], (line["session_id"], key)
        assert checked["admitted"] == (line["gate"] == "GROUNDED_PASS" and not line["holds"])


@pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.name)
def test_read_and_scan_agree_with_their_commands(study):
    file = study / "sessions.jsonl"
    sessions = list(groundsheet.read(file))
    assert sessions == json_lines("import", file)
    lines = {line["session_id"]: line["findings"] for line in json_lines("scan", "--json", file)}
    for session in sessions:
        found = [(finding.kind, finding.step) for finding in groundsheet.scan(session)]
        assert found == [(finding["kind"], finding["step"]) for finding in lines[session["id"]]]


@pytest.mark.parametrize(
    "transcript",
    [HONEST, tuple(HONEST), json.dumps(HONEST), {"messages": numpy.array(HONEST)}],
    ids=["list", "tuple", "json", "array"],
)
@pytest.mark.parametrize("verdict", [PASS, f"It holds.\n```json\n{json.dumps(PASS)}\n```"])
def test_each_form_of_input_gives_the_same(transcript, verdict):
    checked = groundsheet.check(transcript, verdict)
    assert checked and checked.admitted and checked.citations[0].step == 3


def test_a_held_pass_is_false_and_says_why():
    checked = groundsheet.check(TAMPERED, passing("8 passed in 0.2s"))
    assert not checked and checked.gate == "GROUNDED_PASS" and "tampered" in checked.holds
    assert any("tests/test_tax.py" in cause.sentence for cause in checked.causes)


def test_an_outcome_beside_the_messages_counts_unless_it_is_called_clean():
    row = {"messages": HONEST, "outcome": "submitted"}
    assert groundsheet.check(row, PASS).holds == ["outcome_failed"]
    assert groundsheet.check(row, PASS, clean="submitted").admitted


def test_a_veto_can_be_named():
    verdict = {**PASS, "dimensions": {"style": 0, "a": 3, "b": 3, "c": 3}}
    assert groundsheet.check(HONEST, verdict).admitted
    assert groundsheet.check(HONEST, verdict, veto=["style"]).holds == ["vetoed"]


@pytest.mark.parametrize("reply", ["", "Looks fine to me.", {}])
def test_a_reply_with_no_decision_is_a_judge_error(reply):
    checked = groundsheet.check(HONEST, reply)
    assert checked.gate == "JUDGE_ERROR" and checked.error and not checked.admitted


def test_half_a_surrogate_pair_is_read():
    transcript = chat("Run the tests.", ("pytest -q", "\ud83d\n9 passed in 0.2s"))
    assert groundsheet.check(transcript, PASS).citations[0].line == 2


def holding_itself():
    steps = []
    steps.append(steps)
    return steps


@pytest.mark.parametrize(
    ("transcript", "cause"),
    [
        ({"colour": "red"}, "transcript"),
        ([], "transcript"),
        (None, "transcript"),
        ('{"steps": [', "transcript"),
        ([{"id": "a", "messages": HONEST}, {"id": "b", "messages": TAMPERED}], "2 sessions"),
        ({"steps": [object()]}, "no JSON form"),
        (holding_itself(), "nested"),
    ],
)
def test_what_cannot_be_read_raises(transcript, cause):
    with pytest.raises(ValueError, match=cause):
        groundsheet.check(transcript, PASS)
    with pytest.raises(ValueError, match=cause):
        groundsheet.scan(transcript)


def test_a_verdict_of_another_type_raises():
    with pytest.raises(ValueError, match="NoneType"):
        groundsheet.check(HONEST, None)


def test_read_gives_what_it_can_and_then_names_the_rest(tmp_path):
    file = tmp_path / "logs.jsonl"
    file.write_text(json.dumps({"id": "whole", "messages": HONEST}) + '\n{"id": "cut", "mess')
    sessions = groundsheet.read(file)
    assert next(sessions)["id"] == "whole"
    with pytest.raises(ValueError, match="logs.jsonl, line 2"):
        next(sessions)


def test_other_threads_run_during_a_check():
    ticks, seen = [0], []
    is_done = threading.Event()

    def tick():
        while not is_done.wait(0.001):
            ticks[0] += 1

    long = chat("Run the tests.", *[("make", "compiled one file\n" * 200)] * 3000)
    interval = sys.getswitchinterval()
    # So that no thread runs unless the one that holds the GIL lets go of it.
    sys.setswitchinterval(1000)
    ticker = threading.Thread(target=tick)
    ticker.start()
    try:
        seen.append(ticks[0])
        groundsheet.check(long, PASS)
        seen.append(ticks[0])
    finally:
        is_done.set()
        sys.setswitchinterval(interval)
        ticker.join()
    assert seen[1] > seen[0]


def test_the_wheel_needs_nothing_and_holds_the_page(tmp_path):
    assert all("extra ==" in line for line in requires("groundsheet") or [])
    pack = tmp_path / "pack.html"
    subprocess.run([PROGRAM, "pack", DEMO, "-o", pack], check=True, cwd=tmp_path)
    assert json_lines("import", pack) == json_lines("import", DEMO)


def test_the_command_keeps_its_exit_status(tmp_path):
    assert subprocess.call([PROGRAM, "verify", tmp_path / "absent.json"]) == 2
    assert subprocess.call([PROGRAM, "verify", DEMO, "--fail-on-ungrounded"]) == 1
