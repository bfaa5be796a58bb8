"""Times "Edit and check" on Lemma 6.1, in Chromium, from a plain server on this machine.

Build the book, and then run this on an idle machine: python benchmarks/editor.py
"""

from __future__ import annotations

import gzip
import os
import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

SITE = Path(__file__).parents[1] / "_build" / "html"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
fetched: set[Path] = set()


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        fetched.add(Path(self.translate_path(self.path)))


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(SITE)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program, args=QUIET).new_page()
        page.set_default_timeout(180_000)
        page.goto(f"http://127.0.0.1:{server.server_port}/notebooks/06-symmetrization.html")
        page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => 0)")
        fetched.clear()

        def check(words: str) -> None:
            page.get_by_role("button", name="Check", exact=True).click()
            shown = "document.querySelector('.editor-output:not(.editor-stale)')?.textContent"
            page.wait_for_function(f"{shown}.includes({words!r})")

        started = time.perf_counter()
        page.locator(".editable > button").nth(1).click()
        check("The claim is proved")
        print(f"From the first click to the first verdict: {time.perf_counter() - started:.1f} s")
        size = sum(len(gzip.compress(path.read_bytes())) for path in fetched if path.is_file())
        print(f"Fetched for it: {size / 10**6:.1f} MB, compressed")

        code = page.locator(".CodeMirror")
        original = code.evaluate("x => x.CodeMirror.getValue()")
        for old, new, words in [
            ("proof.eq(2 * E", "proof.le(1 * E", "is false"),
            ("proof.le(\n    E[S, S2]", "proof.eq(\n    E[S, S2]", "is false"),
            ("proof.eq(2 * E[S](Rad(S))", "proof.eq(E[S](2 * Rad(S))).eq(2 * E[S](Rad(S))", "∎"),
        ]:
            assert old in original
            code.evaluate("(x, text) => x.CodeMirror.setValue(text)", original.replace(old, new))
            started = time.perf_counter()
            check(words)
            print(f"A changed step ({words}): {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
