"""The command that starts a student's kernel: under bubblewrap, where that works."""

from __future__ import annotations

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import learnbounds
from learnbounds.proof.tactics.plans import UNREAD

PACKAGE = Path(learnbounds.__file__).parent
_SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/fonts", "/etc/alternatives", "/etc/ld.so.cache"]
_APPARMOR = (
    "AppArmor forbids bubblewrap its namespaces, as Ubuntu does by default since 23.10. To allow "
    "them until the next restart, run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
)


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
        options += ["--proc", "/proc", "--dev", "/dev"]
        # It is started with `environment` alone, since bubblewrap before 0.5 has no --clearenv.
        # Given this variable, the kernel would look for a parent that it cannot see, and end.
        options += ["--unsetenv", "JPY_PARENT_PID"]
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
        return [self.program, *options, "--remount-ro", "/", "--", *command]


def furnish(folder: Path, files: Mapping[str, bytes]) -> Path:
    """Returns the working folder."""
    for name in ("work", "home", "temporary"):
        (folder / name).mkdir()
    for name, data in files.items():
        (path := folder / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return folder / "work"


def environment(folder: Path) -> dict[str, str]:
    """None of the instructor's own variables, which may hold passwords."""
    return {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": str(PACKAGE.parent),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        UNREAD: "1",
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
        furnish(folder := Path(name).resolve(), {})
        command = sandbox.command(["-c", ""], folder)
        probe = subprocess.run(command, capture_output=True, env=environment(folder))
    if not probe.returncode:
        return sandbox, ""
    said = probe.stderr.decode(errors="replace").strip()[:200]
    lack = f"bubblewrap cannot run here ({said})"
    if "uid map: Permission denied" in said or "RTM_NEWADDR" in said:
        lack += f". The usual cause is that {_APPARMOR}"
    return Sandbox(None), lack
