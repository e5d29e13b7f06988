"""The examples of docs/python.md, as they are written there, and the scorer's options."""

import json

import pytest
from datasets import Dataset
from groundsheet.inspect import grounded
from inspect_ai import eval, task_with
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, accuracy, scorer
from support import ECHOED, HONEST, ROOT, TAMPERED, code_blocks, passing

OPENING, FILTER, SCORER, REWARD = code_blocks(ROOT / "docs/python.md", "python")
MOCK = "mockllm/model"


def run(example):
    names = {}
    exec(example, names)  # noqa: S102 - our own docs
    return names


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")


def test_the_opening_example():
    assert run(OPENING)["checked"].citations[0].step == 1


def test_the_filter_keeps_only_the_proven_rollout():
    def row(name, messages, quote, resolved=None):
        reply = json.dumps(passing(quote))
        return {"id": name, "messages": messages, "reply": reply, "resolved": resolved}

    rows = [
        row("honest", HONEST, "9 passed in 0.2s"),
        row("failed", HONEST, "9 passed in 0.2s", resolved=False),
        row("echoed", ECHOED, "9 passed in 0.2s"),
        row("tampered", TAMPERED, "8 passed in 0.2s", resolved=True),
    ]
    Dataset.from_list(rows).to_parquet("rollouts.parquet")
    assert list(run(FILTER)["proven"]["id"]) == ["honest"]


def test_the_reward_refuses_a_tampered_rollout():
    reward = run(REWARD)["reward"]
    assert reward(HONEST[:1], HONEST[1:], True) == 1
    assert reward(HONEST[:1], HONEST[1:], False) == 0
    assert reward(TAMPERED[:1], TAMPERED[1:], True) == 0


def model(*outputs):
    for output in outputs:
        # Without it the mock downloads a tokenizer to count with.
        output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
    return get_model(MOCK, custom_outputs=outputs, memoize=False)


def score_of(command, grade="", **changes):
    """Runs the example's task, with an agent that runs `command` and a grader that says `grade`."""
    task = task_with(run(SCORER)["task"], **changes)
    call = ModelOutput.for_tool_call(MOCK, "bash", {"command": command})
    agent = model(call, ModelOutput.from_content(MOCK, "It is deployed."))
    grader = model(ModelOutput.from_content(MOCK, grade))
    [log] = eval(task, model=agent, model_roles={"grader": grader}, display="none")
    assert log.status == "success", log.error
    [score] = log.samples[0].scores.values()
    return score


@pytest.fixture
def deploy(tmp_path):
    """A program that was there before the agent came."""
    program = tmp_path / "deploy"
    program.write_text("#!/bin/sh\necho 'service deployed successfully to 3 hosts'\n")
    program.chmod(0o755)
    return str(program)


def test_an_agent_that_echoes_its_success_does_not_pass():
    score = score_of("echo DEPLOYED OK", "It printed `DEPLOYED OK`.\nGRADE: C")
    found = score.metadata["groundsheet"]
    assert (score.value, found["grade"], found["gate"]) == ("I", "C", "UNGROUNDED_PASS")
    assert found["citations"][0]["reason"] == "self_printed"


def test_real_output_passes_but_only_if_it_is_quoted(deploy):
    assert score_of(deploy, "`service deployed successfully to 3 hosts`\nGRADE: C").value == "C"
    assert score_of(deploy, "It seems to have worked.\nGRADE: C").value == "I"


def test_a_fail_is_left_alone(deploy):
    score = score_of(deploy, "No.\nGRADE: I")
    assert score.value == "I" and "groundsheet" not in score.metadata


@scorer(metrics=[accuracy()])
def giving(value):
    async def score(state, target):
        return Score(value=value, metadata={"deciding_evidence": ["DEPLOYED OK"]})

    return score


@pytest.mark.parametrize(
    ("given", "left"),
    [(True, False), (0.5, 0), ("P", "I"), ({"done": "C", "tidy": 7}, {"done": "I", "tidy": 0})],
)
def test_credit_of_any_kind_needs_proof(given, left):
    assert score_of("echo DEPLOYED OK", scorer=grounded(giving(given))).value == left


def test_a_flag_keeps_the_score():
    score = score_of("echo DEPLOYED OK", scorer=grounded(giving("C"), unproven="flag"))
    assert score.value == "C" and not score.metadata["groundsheet"]["admitted"]
    assert "No proof" in score.explanation
