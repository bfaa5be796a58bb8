"""Drives a student's kernel with nbclient, from outside its sandbox."""

from __future__ import annotations

import logging
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionComplete, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from .sandbox import Sandbox, environment
from .workers import MAX_DISK_MEGABYTES, Died, Limits, Stopped

MAX_OUTPUT_MEGABYTES = 20
_ANSWERS = "application/vnd.learnbounds.answers"
# The watcher in `workers` looks five times a second. These limits hold in between.
_LAUNCH = """
import gc, sys, threading
gc.disable()  # until the imports are done
sys.modules["debugpy"] = None  # ipykernel would load it, which is slow
if sys.platform == "linux":
    import resource
    for limit, size in (("AS", {memory}), ("FSIZE", {disk}), ("CORE", 0)):
        limit = getattr(resource, "RLIMIT_" + limit)
        if not 0 <= resource.getrlimit(limit)[1] < size:
            resource.setrlimit(limit, (size, size))
from ipykernel.kernelapp import IPKernelApp
app = IPKernelApp.instance()
app.initialize()
# After its first contact the client waits a fifth of a second, which is time for this import.
threading.Thread(target=__import__, args=[{module!r}]).start()
app.start()
"""
# A cell that calls exit() should not end the questions after it.
_PREAMBLE = """
get_ipython().ask_exit = lambda: None
__import__({module!r})
__import__("gc").freeze()
__import__("gc").enable()
"""
_TRANSFER = "learnbounds.exercises.transfer"


@dataclass
class Outcome:
    # The type of the exception that ended the cell, if one did, and its message.
    error: str = ""
    message: str = ""
    answers: str = ""
    # The value of its last line, as text.
    value: str = ""


def sending(names: Sequence[str]) -> str:
    """A cell that hands over these variables as data."""
    pack = f"__import__({_TRANSFER!r}).exercises.transfer.pack"
    values = f"[get_ipython().user_ns.get(name, ...) for name in {list(names)!r}]"
    return f"get_ipython().display_pub.publish({{{_ANSWERS!r}: {pack}({values})}})"


class _OneKernel(KernelSpecManager):
    argv: list[str]

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(argv=self.argv, language="python")


class _Client(NotebookClient):
    """Keeps no output, apart from answers."""

    outcome: Outcome
    size: int

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> None:
        content = msg["content"]
        self.size += len(str(content))
        if msg["msg_type"] == "status" and content["execution_state"] == "idle":
            raise CellExecutionComplete
        if self.size > MAX_OUTPUT_MEGABYTES * 2**20 and self.task_poll_for_reply:
            self.task_poll_for_reply.cancel()
        if msg["msg_type"] == "display_data" and _ANSWERS in content["data"]:
            self.outcome.answers = str(content["data"][_ANSWERS])
        if msg["msg_type"] == "execute_result":
            self.outcome.value = str(content["data"].get("text/plain"))[:100]

    def note_reply(self, execute_reply: dict[str, Any], **_: Any) -> None:
        if (reply := execute_reply["content"])["status"] != "ok":
            self.outcome.error = str(reply.get("ename") or "Exception")
            self.outcome.message = str(reply.get("evalue"))[:1000]


def run_cells(
    sources: Sequence[str], folder: Path, sandbox: Sandbox, limits: Limits
) -> Iterator[Outcome]:
    """One outcome when the kernel is ready, then one for each cell. The caller ends the kernel."""
    logging.disable()
    # Address space is reserved more freely than memory is used.
    sizes = {"memory": (limits.megabytes + 1024) * 2**20, "disk": MAX_DISK_MEGABYTES * 2**20}
    # If answers will be sent, the slowest import can come first.
    module = _TRANSFER if any(_TRANSFER in source for source in sources) else "gc"
    launch = _LAUNCH.format(module=module, **sizes)
    options = ["-f", "{connection_file}", "--HistoryManager.enabled=False"]
    specs = _OneKernel()
    specs.argv = sandbox.command(["-c", launch, *options], folder)
    manager = AsyncKernelManager(
        kernel_spec_manager=specs, connection_file=str(folder / "kernel.json")
    )
    if sys.platform != "win32":  # sockets in the folder, as the sandbox has no network
        manager.transport, manager.ip = "ipc", str(folder / "k")
    cells = [new_code_cell(source) for source in (_PREAMBLE.format(module=module), *sources)]
    client = _Client(
        new_notebook(cells=cells), manager, timeout=None, allow_errors=True, record_timing=False
    )
    client.on_cell_executed = client.note_reply
    silent = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
    client.start_new_kernel(cwd=str(folder / "work"), env=environment(folder), **silent)
    client.start_new_kernel_client()
    for index, cell in enumerate(cells):
        client.outcome, client.size = Outcome(), 0
        try:
            client.execute_cell(cell, index, store_history=False)
        except DeadKernelError:
            if client.size > MAX_OUTPUT_MEGABYTES * 2**20:
                raise Stopped(f"gave more than {MAX_OUTPUT_MEGABYTES} MB of output") from None
            raise Died from None
        yield client.outcome
