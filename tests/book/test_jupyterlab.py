"""A real chapter, run in a real JupyterLab."""

import json
import os
import re
import secrets
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from books import ROOT
from learnbounds_tools.common.sources import copy_sources

CHAPTER = "03-mcdiarmid.ipynb"
PATIENCE = 120_000


@pytest.fixture
def lab(tmp_path):
    """The server that `make lab` starts, in a copy of the sources."""
    copy_sources(tmp_path)
    arguments = re.search(r"jupyter lab (.*)", (ROOT / "Makefile").read_text(encoding="utf-8"))[
        1
    ].split()
    home, token = tmp_path / "jupyter", secrets.token_hex()
    # Render every cell, on the screen or not.
    settings = home / "settings" / "@jupyterlab" / "notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text(
        '{"windowingMode": "none"}', encoding="utf-8"
    )
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {
        **os.environ,
        **dict.fromkeys((*folders, "JUPYTERLAB_WORKSPACES_DIR"), str(home)),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTER_TOKEN": token,
    }
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options, *offline, *arguments]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            for _ in range(PATIENCE // 100):
                if list(home.glob("jpserver-*-open.html")) or server.poll() is not None:
                    break
                time.sleep(0.1)
            (info,) = home.glob("jpserver-*.json")
            url = json.loads(info.read_bytes())["url"]
            yield f"{url}lab/tree/notebooks/{CHAPTER}?token={token}"
        finally:
            server.terminate()


def test_a_chapter_is_typeset_and_its_slider_is_live(browser, lab):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(PATIENCE)
    page.goto(lab)
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => 0)")

    box = page.locator(".jp-OutputArea blockquote", has_text="Theorem 3.1 (").first
    expect(box.locator("mjx-container").first).to_be_visible(timeout=PATIENCE)
    assert (
        page.locator("mjx-merror, [data-mime-type$='stderr'], [data-mime-type$='error']").all()
        == []
    )
    assert page.locator(".jp-RenderedMarkdown details:not([open])").count() >= 4

    picture = page.locator(".jupyter-widgets img")
    before = picture.get_attribute("src")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before, timeout=PATIENCE)

    page.locator(".jp-RenderedMarkdown a[href*='bibliography.md']").first.click()
    page.wait_for_function("jupyterapp.shell.currentWidget?.title.label === 'bibliography.md'")
    page.close()
