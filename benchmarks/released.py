"""The released commit, unpacked from the repository's history, to be timed beside this one."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]
RELEASED = "05693c6"


@contextmanager
def both() -> Iterator[dict[str, Path]]:
    """Fresh copies of the released commit and of HEAD."""
    with TemporaryDirectory() as temporary:
        folders = {commit: Path(temporary, commit) for commit in (RELEASED, "HEAD")}
        for commit, folder in folders.items():
            archive = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
            ZipFile(BytesIO(archive)).extractall(folder)
        yield folders


def timed(folder: Path, *arguments: str) -> tuple[float, str]:
    """Run Python in a copy, on that copy's own package: the seconds it took, and what it said."""
    environment = {**os.environ, "PYTHONPATH": str(folder / "src"), "PYTHONUTF8": "1"}
    started = time.perf_counter()
    command = [sys.executable, *arguments]
    run = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    if run.returncode:
        sys.exit(run.stdout[-2000:] + run.stderr)
    return time.perf_counter() - started, run.stdout
