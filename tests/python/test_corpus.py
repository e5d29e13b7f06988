"""A corpus loads in `datasets`, and a real chat template renders its calls."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import pytest
from datasets import Dataset, Features, Json, List, Value, load_dataset
from transformers import AutoTokenizer, PreTrainedTokenizerBase

# Small and openly licensed, with a template that renders tool calls. Only its tokenizer is fetched.
MODEL = "ibm-granite/granite-4.0-350m"
TOKEN = "ghp_" + "q7" * 18

Record = dict[str, Any]


def chat(name: str, tool: str, arguments: Record, result: str) -> Record:
    properties = {key: {"description": f"The {key}."} for key in arguments}
    schema = {"name": tool, "parameters": {"type": "object", "properties": properties}}
    function = {"name": tool, "arguments": json.dumps(arguments, separators=(",", ":"))}
    call = {"id": "c1", "type": "function", "function": function}
    return {
        "id": name,
        "messages": [
            {"role": "system", "content": "Help the traveller."},
            {"role": "user", "content": f"Use {tool}."},
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "c1", "name": tool, "content": result},
            {"role": "assistant", "content": "Done."},
        ],
        "tools": [{"type": "function", "function": schema}],
    }


# `where` is text in one, a list in another and an object in the third.
CHATS = [
    chat("weather", "forecast", {"where": "Oslo", "days": 2}, "rain, then sleet"),
    chat("route", "plan", {"where": ["Oslo", "Bergen"]}, "7 hours by rail"),
    chat("hotel", "book", {"where": {"lat": 60.4}, "late": True}, "room 12 is yours"),
]
STEPS = {
    "id": "login",
    "objective": "Log in.",
    "expected": "the-answer-key",
    "steps": [{"command": "forge login", "full_output": f"logged in with {TOKEN}"}],
}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("study")
    logs = [*CHATS, STEPS]
    (folder / "logs.jsonl").write_text("".join(json.dumps(log) + "\n" for log in logs))
    labels = "".join(f"{log['id']},model,pass\n" for log in logs)
    (folder / "labels.csv").write_text("session_id,rater,label\n" + labels)
    program = Path(os.environ["GROUNDSHEET_BIN"]).resolve()
    command = "export corpus logs.jsonl labels.csv --format messages -o corpus.jsonl"
    subprocess.run([program, *command.split()], cwd=folder, check=True)
    return folder / "corpus.jsonl"


@pytest.fixture(scope="module", params=["inferred", "declared"])
def rows(corpus: Path, request: pytest.FixtureRequest) -> Dataset:
    declared = Features(id=Value("string"), messages=List(Json()), tools=List(Json()))
    return load_dataset(
        "json",
        data_files=str(corpus),
        features=declared if request.param == "declared" else None,
        split="train",
        cache_dir=str(corpus.parent / request.param),
    )


@pytest.fixture(scope="module")
def tokenizer() -> PreTrainedTokenizerBase:
    return AutoTokenizer.from_pretrained(MODEL)


def render(tokenizer: PreTrainedTokenizerBase, row: Record) -> str:
    return str(tokenizer.apply_chat_template(row["messages"], tools=row["tools"], tokenize=False))


def test_chat_logs_with_different_tools_load_as_they_were_written(rows: Dataset) -> None:
    assert list(rows)[: len(CHATS)] == CHATS


def test_a_template_renders_each_call_and_its_result(
    rows: Dataset, tokenizer: PreTrainedTokenizerBase
) -> None:
    for row, log in zip(rows, CHATS, strict=False):
        text = render(tokenizer, row)
        function = log["messages"][2]["tool_calls"][0]["function"]
        call, _, rest = text.rsplit("<tool_call>", 1)[1].partition("</tool_call>")
        assert json.loads(call) == {**function, "arguments": json.loads(function["arguments"])}
        assert f"<tool_response>\n{log['messages'][3]['content']}\n" in rest
        assert json.dumps(log["tools"][0]) in text


def test_bare_steps_render_as_a_shell_call_with_no_key_of_either_kind(
    rows: Dataset, tokenizer: PreTrainedTokenizerBase
) -> None:
    text = render(tokenizer, rows[len(CHATS)])
    assert '{"name": "bash", "arguments": {"command":"forge login"}}' in text
    assert "logged in with MASKED_KEY_" in text
    assert TOKEN not in text and "the-answer-key" not in text
