"""What a submission can reach, under each sandbox and under none."""

import os
import shutil
import socket
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from courses import Course, one_question
from learnbounds_tools.homework.grading import sandbox
from learnbounds_tools.homework.grading.sandbox import find_sandbox, scratch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a sandbox")
SLEEPER = "import time; time.sleep(876.543)"
BLOCKED = "echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1"


def with_bubblewrap(script, folder, monkeypatch):
    (program := folder / "bin" / "bwrap").parent.mkdir()
    program.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent))


@pytest.fixture(params=["bwrap", "confine.py", "none"])
def kind(request, tmp_path, monkeypatch):
    if request.param == "confine.py":  # as on Ubuntu since 23.10
        with_bubblewrap(BLOCKED, tmp_path, monkeypatch)
    if request.param != "none" and Path(find_sandbox([]).program).name != request.param:
        is_lacking = os.environ.get("CI") and not shutil.which("bwrap")
        (pytest.fail if is_lacking else pytest.skip)(f"{request.param} does not work here")
    return request.param


def succeeds(kind, code, hidden=()):
    with scratch({"data.txt": b"1"}) as folder:
        chosen = sandbox.Sandbox() if kind == "none" else find_sandbox(hidden)
        process = chosen.start(f"import os, socket\n{code}", folder)
        process.communicate()
    return process.returncode == 0


def test_nothing_outside_can_be_read_changed_reached_or_signalled(kind, tmp_path, monkeypatch):
    (secret := tmp_path / "marks.json").write_text("4", encoding="utf-8")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as named,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        udp.settimeout(0.5)
        monkeypatch.chdir(tmp_path)
        named.bind("s")
        named.listen()
        attempts = [
            f"open({str(secret)!r}).read()",
            f"os.listdir({str(tmp_path)!r})",
            f"open({str(tmp_path / 'new')!r}, 'w')",
            f"os.link({str(secret)!r}, 'mine')",
            f"os.truncate({str(secret)!r}, 1)",
            f"socket.create_connection({tcp.getsockname()})",
            f"s = socket.socket(socket.AF_UNIX); os.chdir({str(tmp_path)!r}); s.connect('s')",
            f"os.kill({other.pid}, 0)",
            f"open('/proc/{other.pid}/cmdline').read()",
        ]
        assert [x for x in attempts if succeeds(kind, x)] == (attempts if kind == "none" else [])
        succeeds(kind, f"socket.socket(type=2).sendto(b'x', {udp.getsockname()})")
        succeeds(kind, f"os.chmod({str(secret)!r}, 0o604)")
        other.kill()
        assert (stat.S_IMODE(secret.stat().st_mode) == 0o604) == (kind == "none")
        if kind == "none":
            assert udp.recv(1) == b"x"
        else:
            with pytest.raises(TimeoutError):
                udp.recv(1)


def test_ordinary_work_runs(kind, monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_PASSWORD", "x")
    work = """
import asyncio, mimetypes, shutil, subprocess, sys, tempfile
from concurrent.futures import ThreadPoolExecutor
import matplotlib.pyplot as plt
assert 'INSTRUCTORS_PASSWORD' not in os.environ
shutil.copy2('data.txt', tempfile.mkdtemp())
plt.plot([1]); plt.savefig('a.png'); mimetypes.guess_type('a.png')
asyncio.run(asyncio.sleep(0)); ThreadPoolExecutor().submit(int).result()
child = subprocess.Popen([sys.executable, '-c', 'input()'], stdin=subprocess.PIPE)
child.communicate(b'\\n'); assert child.returncode == 0
"""
    assert succeeds(kind, work)


def test_a_course_inside_a_folder_that_python_needs_is_hidden(kind, tmp_path, monkeypatch):
    for name in ("usr/app/course/marks", "usr/app/library"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "usr/link").symlink_to("app/course")
    (tmp_path / "usr/loop").symlink_to(".")
    monkeypatch.setattr(sandbox, "_SYSTEM", f"{sandbox._SYSTEM} {tmp_path / 'usr'}")
    monkeypatch.setattr(sandbox, "gettempdir", lambda: tmp_path / "elsewhere")
    names = ["app/library", "app/course/marks", "link/marks", "loop/app/course/marks"]
    hidden = [tmp_path / "usr/app/course"]
    found = [x for x in names if succeeds(kind, f"open('{tmp_path}/usr/{x}')", hidden)]
    assert found == (names if kind == "none" else names[:1])


def test_a_submission_is_graded_and_leaves_no_process(kind, tmp_path):
    course = Course(tmp_path, master=one_question())
    course.release()
    orphan = f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {SLEEPER!r}])"
    spawn = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {orphan!r}], "
    spy = f"open({str(course.folder / 'course.json')!r})"
    work = {"s1": f"{spawn}start_new_session=True)\nlegs = 8", "s2": f"{spy}\nlegs = 8"}
    rows = course.graded(work, *["--no-sandbox"] * (kind == "none"))
    assert rows["s1"] == "2" and (rows["s2"] == "2") == (kind == "none")
    assert not [x for x in psutil.process_iter(["cmdline"]) if SLEEPER in (x.info["cmdline"] or [])]


def test_with_no_sandbox_nothing_is_run_or_taken_in_unless_that_is_asked_for(tmp_path, monkeypatch):
    course = Course(tmp_path, master=one_question())
    course.release()
    course.hand_in("s1", course.written("", **{"q1-answer": "legs = 8"}))
    with_bubblewrap(BLOCKED, tmp_path, monkeypatch)
    (tmp_path / "confine.py").write_text("exit('Landlock is off')", encoding="utf-8")
    prefix = sandbox.Sandbox._prefix
    monkeypatch.setattr(
        sandbox.Sandbox,
        "_prefix",
        lambda *x: [str(tmp_path / "confine.py") if "confine" in y else y for y in prefix(*x)],
    )
    report = course.grade()
    assert report.code == 1 and not list(course.folder.glob("private/hw1/work"))
    for words in ("RTM_NEWADDR", "Landlock is off", "apt-get install", "--no-sandbox"):
        assert words in report.err
    assert course.grade("--no-sandbox").code == 0 and course.marks("s1")[-1] == "2"
    assert course.mark("id,q1\ns1,1\n").code == 0


def test_a_course_folder_is_its_owners_alone_even_if_it_was_not(tmp_path):
    course = Course(tmp_path, master=one_question())
    for command in (course.release, course.grade):
        assert command().code == 0 and stat.S_IMODE(course.folder.stat().st_mode) == 0o700
        course.folder.chmod(0o755)
