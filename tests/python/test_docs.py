"""The manual's examples run as they are written, and its links and flags exist.

A page's `sh`, `console` and `python` blocks run in order, in a folder of their own. In a
`console` block each `$` line is followed by all that it prints, and `…` stands for any lines.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from support import DEMO, PROGRAM, ROOT, fenced_blocks, json_lines, serving

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The other stages of `cargo xtask test` run these programs, so here they do nothing.
RUN_ELSEWHERE = ["cargo", "npm", "parallel", "pip", "tar"]
# test_examples.py runs this page's Python, with the data and the models that it needs.
PYTHON_PAGE = ROOT / "docs/python.md"
SMALL_MODEL = "cross-encoder/nli-deberta-v3-xsmall"

# What the examples take the reader to have, besides the demo.
OWN_RUN = {
    "task": "Renew the certificate.",
    "solved": True,
    "turns": [{"action": "certbot renew", "stdout": "Renewed\n", "stderr": ""}],
}
GIVEN = {
    "labels/download.csv": "session_id,rater,label\ncron-07,model,fail\nconfig-04,model,pass\n",
    "my-runs/cert.json": json.dumps(OWN_RUN),
}


def name_of(page):
    return page.name


def hasty_judge(request):
    """An Ollama server that passes every session on the last line of its output."""
    last_lines = re.findall(r"(.*)\n</output-", request["messages"][-1]["content"])
    verdict = {"objective_achieved": True, "deciding_evidence": last_lines[-1:]}
    return {"done": True, "message": {"content": json.dumps(verdict)}}


@cache
def small_model():
    """Its folder in the user's own cache, which the journeys share, so it is fetched only once."""
    record = b'{"question": "Who won?", "answer": "Ada", "gold": "Ada won."}'
    subprocess.run([PROGRAM, "grade", "-", "--nli", SMALL_MODEL], input=record, check=True)
    caches = os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")
    if sys.platform == "darwin":
        caches = Path.home() / "Library/Caches"
    return Path(caches, "groundsheet/models", SMALL_MODEL)


class Reader:
    """Someone with a fresh clone and an empty home folder."""

    def __init__(self, folder, judge_url):
        self.folder, self.judge_url = folder, judge_url
        shutil.copytree(DEMO, folder / "public/demo")
        for name, text in GIVEN.items():
            (folder / name).parent.mkdir()
            (folder / name).write_text(text)
        home = folder / "home"
        (home / "bin").mkdir(parents=True)
        (home / "bin/groundsheet").symlink_to(PROGRAM)
        self.environment = os.environ | {
            "HOME": str(home),
            "XDG_CACHE_HOME": str(home / ".cache"),
            "HF_HOME": str(home / ".cache/huggingface"),
            "PATH": f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "BROWSER": "true",
        }

    def run(self, *command):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == 0, f"{command[-1]}\n{done.stdout}"
        return done.stdout

    def shell(self, script):
        script = re.sub(r"--url[\s\\=]+\S+", f"--url {self.judge_url}", script)
        script = re.sub(r"--nli \S+", lambda _: f"--nli '{small_model()}'", script)
        idle = "".join(f"{program}() {{ :; }}\n" for program in RUN_ELSEWHERE)
        return self.run("bash", "-euo", "pipefail", "-c", idle + script)

    def console(self, block):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, shown = re.split(r"(?<!\\)\n", example, maxsplit=1)
            pattern = re.escape(shown).replace(re.escape("…\n"), r"(?:.*\n)*")
            printed = self.shell(command)
            assert re.fullmatch(pattern, printed), f"{command}\n{printed}"

    def follow(self, page):
        for language, block in fenced_blocks(page):
            if language == "sh":
                self.shell(block)
            elif language == "console":
                self.console(block)
            elif language == "python":
                if page != PYTHON_PAGE:
                    self.run(sys.executable, "-c", block)
            else:
                assert not re.search(r"^(\$ )?groundsheet ", block, re.MULTILINE), "never run"


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    """Gives the folder of a reader who has followed a page to its end."""

    @cache
    def folder_of(page):
        reader = Reader(tmp_path_factory.mktemp("reader"), judge_url)
        reader.follow(ROOT / page)
        return reader.folder

    with serving(hasty_judge) as judge_url:
        yield lambda page: folder_of(ROOT / page)


@pytest.mark.parametrize("page", MANUAL, ids=name_of)
def test_every_example_runs(page, after):
    after(page)


def test_the_readme_ends_in_a_corpus_of_proven_sessions(after):
    folder = after("README.md")
    manifest = json.loads((folder / "corpus.manifest.json").read_text())
    fates = {fate["session_id"]: fate["reason"] for fate in manifest["sessions"]}
    assert fates["tests-02"] == "unvalidated_judge_pass"
    assert fates["backup-08"] == "ungrounded_pass"
    assert fates["tests-09"] == "held"
    assert (fates["config-04"], fates["cron-07"]) == ("human_pass", "human_fail")

    rows = [json.loads(line) for line in (folder / "corpus.jsonl").read_text().splitlines()]
    passes = {"human_pass", "unvalidated_judge_pass"}
    assert {row["id"] for row in rows} == {name for name in fates if fates[name] in passes}
    assert all(any(turn["role"] == "tool" for turn in row["messages"]) for row in rows)


def test_the_readme_needs_no_model_and_no_label(tmp_path):
    reader = Reader(tmp_path, judge_url="unused")
    (tmp_path / "labels/download.csv").unlink()
    reader.shell("mkdir runs verdicts && cp public/demo/sessions.jsonl runs/")
    reader.shell("cp public/demo/verdicts.jsonl verdicts/")
    [export] = [block for _, block in fenced_blocks(MANUAL[0]) if "export corpus" in block]
    reader.shell(export)
    assert '"id":"tests-02"' in (tmp_path / "corpus.jsonl").read_text()


def test_the_converter_writes_sessions(after):
    [session] = json_lines("import", after("docs/formats.md") / "sessions.jsonl")
    assert (session["id"], session["outcome"]) == ("cert", "success")
    assert session["steps"][0]["full_output"] == "Renewed\n"


def test_another_judge_decides_the_residue(after):
    with (after("docs/grading-answers.md") / "final.csv").open(encoding="utf-8-sig") as table:
        deciders = {row["id"]: row["decided_by"] for row in csv.DictReader(table)}
    assert deciders == {"price": "code", "hours": "code", "tide": "judge"}


def prose(page):
    text = page.read_text(encoding="utf-8")
    return re.sub(r"^ *```.*?^ *```", "", text, flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub spells them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted({*MANUAL, *ROOT.glob("*.md")}), ids=name_of)
def test_every_relative_link_resolves(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    _, table = prose(MANUAL[0]).split("## Manual")
    assert [page.name for page in MANUAL[1:] if f"(docs/{page.name})" not in table] == []


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@cache
def flags_of(*command):
    """Those in the help of a command, and of the commands under it."""
    text = subprocess.check_output([PROGRAM, *command, "--help"], text=True)
    listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
    names = set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - {"help"}
    return flags_in(text).union(*(flags_of(*command, name) for name in names))


def flags_of_xtask():
    """From its source, since asking it would mean a build."""
    source = "".join(path.read_text() for path in (ROOT / "xtask/src").rglob("*.rs"))
    fields = re.findall(r"#\[arg\(.*long.*\n\s*(?:pub )?(\w+):", source)
    return {"--" + field.replace("_", "-") for field in fields}


@pytest.mark.parametrize("page", MANUAL, ids=name_of)
def test_every_flag_is_in_the_help(page):
    # Another program's flags follow its name, on one line or in one span of code.
    others = "|".join([*RUN_ELSEWHERE, "claude"])
    ours = re.sub(rf"(^|`)(\w+=\S* )?({others}) [^`\n]*", "", page.read_text(), flags=re.MULTILINE)
    assert flags_in(ours) - flags_of() - flags_of_xtask() == set()
