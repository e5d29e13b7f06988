"""A corpus loads in `datasets`, and a real chat template renders its calls."""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from datasets import Dataset, Features, Json, List, Value, load_dataset
from support import PROGRAM, serving
from transformers import AutoTokenizer, PreTrainedTokenizerBase

# Small and openly licensed, with a template that renders tool calls. Only its tokenizer is fetched.
MODEL = "ibm-granite/granite-4.0-350m"
TOKEN = "ghp_" + "q7" * 18
UP, DOWN = "the service is listening on port 8080", "the service is idle"
DECLARED = Features(id=Value("string"), messages=List(Json()), tools=List(Json()))

Record = dict[str, Any]


def run(folder: Path, command: str) -> str:
    return subprocess.check_output([PROGRAM, *command.split()], cwd=folder, text=True)


def write_lines(path: Path, records: list[Record]) -> None:
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def load(corpus: Path, features: Features | None) -> Dataset:
    cache = corpus.parent / ("declared" if features else "inferred")
    return load_dataset(
        "json", data_files=str(corpus), features=features, split="train", cache_dir=str(cache)
    )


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
    write_lines(folder / "logs.jsonl", logs)
    labels = "".join(f"{log['id']},model,pass\n" for log in logs)
    (folder / "labels.csv").write_text("session_id,rater,label\n" + labels)
    run(folder, "export corpus logs.jsonl labels.csv --format messages -o corpus.jsonl")
    return folder / "corpus.jsonl"


@pytest.fixture(scope="module", params=["inferred", "declared"])
def rows(corpus: Path, request: pytest.FixtureRequest) -> Dataset:
    return load(corpus, DECLARED if request.param == "declared" else None)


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


def judge_reply(request: Record) -> Record:
    """An OpenAI server on which `careful` passes only a service that is up, and `hasty` any."""
    is_up = UP in request["messages"][-1]["content"]
    verdict = {
        "deciding_evidence": [UP if is_up else DOWN],
        "objective_achieved": is_up or request["model"] == "hasty",
    }
    choice = {"finish_reason": "stop", "message": {"content": json.dumps(verdict)}}
    return {"model": request["model"], "choices": [choice]}


@pytest.fixture
def server() -> Iterator[str]:
    with serving(judge_reply) as address:
        yield f"{address}/v1"


def test_two_weeks_of_rollouts_with_the_same_ids(
    tmp_path: Path, server: str, tokenizer: PreTrainedTokenizerBase
) -> None:
    def roll_out(week: str, succeeding: range) -> None:
        logs = [
            chat(
                f"task-{n}", "bash", {"command": f"status {week}"}, UP if n in succeeding else DOWN
            )
            for n in range(120)
        ]
        (tmp_path / "runs" / week).mkdir(parents=True)
        write_lines(tmp_path / "runs" / week / "logs.jsonl", logs)

    def judge(paths: str, model: str, out: str) -> None:
        words = f"--backend openai --url {server} --model {model} --name local --out {out}"
        run(tmp_path, f"judge {paths} {words}")

    def label_blind(paths: str, raters: list[str], out: str) -> None:
        run(tmp_path, f"export bundle {paths} --blind -o blind.gz")
        rows = ["session_id,rater,label,blind"]
        for session in map(json.loads, run(tmp_path, "import blind.gz").splitlines()):
            label = "pass" if session["steps"][0]["full_output"] == UP else "fail"
            rows += [f"{session['id']},{rater},{label},true" for rater in raters]
        (tmp_path / out).write_text("\n".join(rows))

    def export() -> Record:
        run(tmp_path, "export corpus runs verdicts --format messages -o corpus.jsonl")
        return json.loads((tmp_path / "corpus.manifest.json").read_text())

    def admitted(manifest: Record) -> Counter[str]:
        return Counter(fate["reason"] for fate in manifest["sessions"] if fate["admitted"])

    roll_out("week1", range(100, 120))
    judge("runs", "careful", "verdicts")
    label_blind("runs", ["first", "second"], "runs/week1/labels.csv")
    assert admitted(export()) == {"human_pass": 20}

    # The tasks that the raters passed now fail, and most that they failed succeed.
    roll_out("week2", range(90))
    judge("runs", "careful", "verdicts")
    run(tmp_path, "audit runs verdicts -o runs/audit.csv")
    label_blind("runs --audit-only", ["third"], "runs/audit-labels.csv")
    manifest = export()
    assert manifest["judge"]["validated"] and manifest["admitted"] == 110
    assert manifest["audit"]["statement"].startswith("At most 5% of this corpus is bad")

    # Another model under the validated name has earned nothing.
    roll_out("week3", range(60))
    judge("runs/week3", "hasty", "verdicts/week3")
    assert admitted(export()) == admitted(manifest)

    texts = [render(tokenizer, row) for row in load(tmp_path / "corpus.jsonl", DECLARED)]
    assert all(UP in text for text in texts)
    assert [sum(f"status week{n}" in text for text in texts) for n in (1, 2, 3)] == [20, 90, 0]
