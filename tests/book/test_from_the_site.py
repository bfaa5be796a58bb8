"""A reader who has the site's address, a browser and Python, and nothing else."""

import os
import re
import shlex
import subprocess
import venv

import nbformat

# Runs cells as a notebook would, in the IPython that came with the package.
RUN = """
import sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance(colors="nocolor")
print([shell.run_cell(cell).success for cell in sys.argv[1:]])
"""


def save(page, link, folder):
    with page.expect_download() as started:
        link.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_downloaded_chapter_refutes_an_edited_step_in_a_clean_environment(
    browser, address, tmp_path
):
    with browser.new_page() as page:
        page.goto(address)
        page.get_by_role("link", name="Run it", exact=True).click()
        line = page.locator("#how-to-run-it pre").inner_text()
        save(page, page.locator("article").get_by_role("link", name="wheel"), tmp_path)
        page.get_by_role("link", name="Symmetrization").first.click()
        page.locator(".dropdown-download-buttons button").first.click()
        chapter = save(page, page.locator(".btn-download-source-button"), tmp_path)

    venv.create(tmp_path / "clean", with_pip=True)
    programs = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
    # pip reads this "0" as --no-compile, which saves most of its time.
    variables |= {"PIP_COMPILE": "0", "PYTHONUTF8": "1", "IPYTHONDIR": str(tmp_path / "ipython")}

    def run(program, *arguments):
        command = [programs / program, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8"
        )

    assert "ModuleNotFoundError" in run("python", "-c", "import learnbounds").stderr
    installed = run(*shlex.split(line))
    assert installed.returncode == 0, installed.stderr

    code = [x.source for x in nbformat.read(chapter, 4).cells if x.cell_type == "code"]
    assert f"%{line.strip()}" in code[0]
    swaps = next(x for x in code if "Proof(symmetrization.random_swaps)" in x)
    lemma = next(x for x in code if "Proof(symmetrization.symmetrization)" in x)
    false = lemma.replace("proof.le(", "proof.eq(", 1)
    said = run("python", "-c", RUN, code[0], code[1], swaps, lemma, false).stdout
    assert said.endswith("[True, True, True, True, False]\n"), said
    assert re.search(r"Step 2 is false.*counterexample", said, re.DOTALL | re.IGNORECASE), said
    assert "restart the kernel" not in said  # as %pip would have said
