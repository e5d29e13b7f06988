"""Times the Python package on the study in the folder that is named, and prints milliseconds."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import groundsheet

program, study, runs = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
sessions = {session["id"]: session for session in groundsheet.read(study / "sessions.jsonl")}
verdicts = [json.loads(line) for line in (study / "verdicts.jsonl").open()]
pairs = [(sessions[verdict["session_id"]], verdict) for verdict in verdicts]
few = pairs[:200]


def by_subprocess() -> None:
    for pair in few:
        lines = "".join(json.dumps(record) + "\n" for record in pair).encode()
        command = [program, "verify", "--json", "-"]
        json.loads(subprocess.run(command, input=lines, capture_output=True, check=True).stdout)


def check_all(share: list[tuple[dict, dict]]) -> None:
    for pair in share:
        groundsheet.check(*pair)


def on_threads(count: int) -> None:
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(check_all, [pairs[first::count] for first in range(count)]))


works: dict[str, Callable[[], None]] = {
    "check": lambda: check_all(few),
    "subprocess": by_subprocess,
    "one_thread": lambda: on_threads(1),
    "two_threads": lambda: on_threads(2),
}
times: dict[str, list[float]] = {name: [] for name in works}
for _ in range(runs):
    for name, work in works.items():
        start = time.perf_counter()
        work()
        times[name].append((time.perf_counter() - start) * 1000)
print(json.dumps({name: median(taken) for name, taken in times.items()}))
