"""Runs the chapters side by side, and remembers the outputs of those that succeeded."""

from __future__ import annotations

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import cache
from hashlib import sha256
from importlib.metadata import distributions
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

import learnbounds
from learnbounds.display import STATIC
from learnbounds.numerics.progress import QUIET
from learnbounds.proof.derivation import THOROUGH

from .chapters import BuildError, Chapter, without_colours

SECONDS_PER_CELL = 600
# Each chapter has one core. That also keeps the order of a floating-point sum the same.
SETTINGS = dict.fromkeys([STATIC, QUIET, "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")


def execute(chapters: list[Chapter], store: Path) -> list[Chapter]:
    """The chapters with their outputs. Every chapter is tried, and every failure is reported."""
    store.mkdir(parents=True, exist_ok=True)
    environment = fingerprint()
    finished = count(1)

    def run(chapter: Chapter) -> Chapter:
        started = time.monotonic()
        chapter, ran = _with_outputs(chapter, store, environment)
        progress = f"[{next(finished)}/{len(chapters)}]"
        if ran:
            seconds = time.monotonic() - started
            print(f"{progress} ran {chapter.docname} in {seconds:.0f} s", flush=True)
        return chapter

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = [pool.submit(run, chapter) for chapter in chapters]
    if failures := [str(e) for run in runs if isinstance(e := run.exception(), BuildError)]:
        raise BuildError("\n\n".join(failures))
    return [run.result() for run in runs]


@cache
def fingerprint() -> str:
    """Everything outside a chapter on which its outputs depend."""
    digest = sha256(sys.version.encode())
    for path in (*sorted(Path(learnbounds.__file__).parent.rglob("*.py")), Path(__file__)):
        digest.update(path.name.encode() + path.read_bytes())
    digest.update(repr(sorted({f"{d.name}=={d.version}" for d in distributions()})).encode())
    return digest.hexdigest()


def _with_outputs(source: Chapter, store: Path, environment: str) -> tuple[Chapter, bool]:
    """The chapter, and whether it had to be run."""
    chapter = deepcopy(source)
    code = [cell for cell in chapter.notebook.cells if cell.cell_type == "code"]
    # Prose is no part of the key, so that editing it runs nothing.
    key = sha256(json.dumps([environment, *(cell.source for cell in code)]).encode()).hexdigest()
    path = store / (chapter.docname.replace("/", "--") + ".json")
    stored = json.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    thorough = bool(os.environ.get(THOROUGH))
    if stale := stored.get("key") != key or thorough > stored["thorough"]:
        _run(chapter)
        stored = {"key": key, "thorough": thorough, "outputs": [cell.outputs for cell in code]}
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(stored), encoding="utf-8")
        partial.replace(path)
    for n, (cell, outputs) in enumerate(zip(code, stored["outputs"], strict=True), start=1):
        cell.outputs, cell.execution_count = nbformat.from_dict(outputs), n
    return chapter, stale


def _run(chapter: Chapter) -> None:
    # With no folders to look in, the kernel is this interpreter, whatever else is registered.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    started: list[int] = []
    client = NotebookClient(
        chapter.notebook,
        km=manager,
        timeout=SECONDS_PER_CELL,
        record_timing=False,
        shutdown_kernel="immediate",
        # No tag may excuse a cell from running, or from failing.
        force_raise_errors=True,
        skip_cells_with_tag="",
        extra_arguments=["--log-level=ERROR"],
        on_cell_execute=lambda cell, cell_index: started.append(cell_index),
    )
    with TemporaryDirectory() as folder:
        try:
            client.execute(cwd=folder, env={**os.environ, **SETTINGS}, cleanup_kc=True)
        except CellExecutionError as error:
            cause = f"{error.ename}: {error.evalue}" if error.evalue else _last_lines(str(error))
            raise BuildError(f"{chapter.place(started[-1])} failed.\n{cause}") from None
        except (CellTimeoutError, DeadKernelError) as error:
            cause = str(error).partition("\n")[0]
            raise BuildError(f"{chapter.place(started[-1])} did not finish: {cause}") from None
    for index, cell in enumerate(chapter.notebook.cells):
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise BuildError(f"{chapter.place(index)} gave a warning.\n{output.text}")


def _last_lines(traceback: str) -> str:
    return "\n".join(without_colours(traceback).strip().splitlines()[-10:])
