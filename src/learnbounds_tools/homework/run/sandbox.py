"""The command that starts a student's kernel: under bubblewrap, where that works."""

from __future__ import annotations

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import learnbounds

PACKAGE = Path(learnbounds.__file__).parent
_SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/fonts", "/etc/alternatives", "/etc/ld.so.cache"]


@dataclass(frozen=True)
class Sandbox:
    # The path of bubblewrap, or None to go without.
    program: str | None
    # Folders to cover, in case they lie inside one that Python needs.
    hidden: tuple[Path, ...] = ()

    def command(self, python_arguments: Sequence[str], folder: Path) -> list[str]:
        command = [sys.executable, *python_arguments]
        if self.program is None:
            return command
        needed = [*_SYSTEM, sys.prefix, sys.base_prefix, str(PACKAGE)]
        needed += [path for path in [site.getusersitepackages()] if path in sys.path]
        needed += [os.path.realpath(path) for path in needed[len(_SYSTEM) :]]
        options = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
        options += ["--proc", "/proc", "--dev", "/dev", "--clearenv"]
        # Whatever can be written to is the scratch folder, whose size is watched.
        options += ["--bind", str(folder / "temporary"), "/dev/shm", "--remount-ro", "/dev"]
        for path in dict.fromkeys(needed):
            options += ["--ro-bind-try", path, path]
        for secret in self.hidden:
            if secret.exists() and any(map(secret.is_relative_to, needed)):
                if secret.is_file():
                    options += ["--ro-bind", os.devnull, str(secret)]
                elif not any(Path(path).is_relative_to(secret) for path in needed):
                    options += ["--tmpfs", str(secret), "--remount-ro", str(secret)]
        options += ["--bind", str(folder), str(folder), "--chdir", str(folder / "work")]
        for name, value in environment(folder).items():
            options += ["--setenv", name, value]
        return [self.program, *options, "--remount-ro", "/", "--", *command]


def furnish(folder: Path) -> None:
    for name in ("work", "home", "temporary"):
        (folder / name).mkdir()


def environment(folder: Path) -> dict[str, str]:
    """None of the instructor's own variables, which may hold passwords."""
    return {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": str(PACKAGE.parent),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MALLOC_ARENA_MAX": "2",
        **dict.fromkeys(["HOME", "USERPROFILE"], str(folder / "home")),
        **dict.fromkeys(["TMPDIR", "TEMP"], str(folder / "temporary")),
        **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1"),
        **{
            name: os.environ[name]
            for name in ("SYSTEMROOT", "LD_LIBRARY_PATH")
            if name in os.environ
        },
    }


def find_sandbox(hidden: Sequence[Path]) -> tuple[Sandbox, str]:
    """The best sandbox on offer, and if that is none, why. Containers often forbid bubblewrap."""
    if (program := shutil.which("bwrap")) is None:
        return Sandbox(None), "bubblewrap is not installed"
    sandbox = Sandbox(program, tuple(path.resolve() for path in hidden))
    with TemporaryDirectory() as name:
        furnish(folder := Path(name).resolve())
        probe = subprocess.run(
            sandbox.command(["-c", ""], folder),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    if probe.returncode:
        return Sandbox(None), f"bubblewrap cannot run here ({probe.stderr.strip()[:200]})"
    return sandbox, ""
