// The editor of one cell, with its buttons and the checker's answer.
import { Stopped, ask, start, stop } from "./checker.mjs";
import { show } from "./output.mjs";

const here = (path) => new URL(path, import.meta.url).href;
const BREAKAGES = {
  reverse: "Reverse a step",
  constant: "Change a constant",
  hypothesis: "Drop a hypothesis",
};

const changes = new EventTarget();

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// What has loaded is kept. What has failed is tried again at the next click.
const loaded = new Map();
function once(path, load) {
  if (!loaded.has(path)) {
    loaded.set(path, load(here(path)));
    loaded.get(path).catch(() => loaded.delete(path));
  }
  return loaded.get(path);
}
const json = (path) => once(path, async (url) => (await fetch(url, { cache: "no-cache" })).json());
const attach = (path, tag, properties) =>
  once(path, (url) => new Promise((onload, onerror) =>
    document.head.prepend(make(tag, { ...properties(url), onload, onerror }))));
const script = (path) => attach(path, "script", (src) => ({ src }));

export async function load(page) {
  const [book, cells] = await Promise.all([
    json("book.json"),
    json(`pages/${page}.json`),
    attach("runtime/codemirror.css", "link", (href) => ({ href, rel: "stylesheet" })),
    script("runtime/codemirror.js").then(() => script("runtime/python.js")),
  ]);
  return { book, cells };
}

export function panel({ book, cells }, name, work) {
  const position = cells.findIndex((cell) => cell.name === name);
  const original = cells[position].offered;
  const status = make("span", { className: "editor-status", role: "status" });
  const progress = make("progress", { hidden: true, ariaLabel: "Loading the checker" });
  const output = make("div", { className: "editor-output", ariaLive: "polite" });
  const button = (words, onclick, more) => make("button", { type: "button", onclick, ...more }, words);
  const stopper = button("Stop", () => stop(), { hidden: true });
  const turns = {};
  const breakers = make("div", { className: "editor-bar" }, make("span", {}, "Break it:"),
    ...Object.entries(BREAKAGES).map(([kind, words]) => button(words, () => {
      run({ breakage: kind, nth: turns[kind] ?? 0, proof: Number(element.dataset.proof) });
    })));
  const code = make("div", { className: "editor-code" });
  const element = make("div", { className: "editor" }, code,
    make("div", { className: "editor-bar" },
      button("Check", () => run(), { className: "editor-check", title: "Shift-Enter" }),
      stopper,
      button("Undo", () => editor.undo()),
      button("Reset", () => editor.setValue(original), { title: "Back to the book's code" }),
      button("Close", () => element.dispatchEvent(new Event("close"))),
      progress, status),
    breakers, output);

  const editor = window.CodeMirror(code, {
    value: work.get(name) ?? original,
    mode: "python",
    indentUnit: 4,
    lineNumbers: true,
    lineWrapping: true,
    viewportMargin: Infinity,
    screenReaderLabel: "The code. Shift-Enter checks it.",
    // Tab moves on to the buttons, as everywhere else on the page.
    extraKeys: { "Shift-Enter": () => run(), Tab: false, "Shift-Tab": false },
  });
  let fault, latest;
  const mark = (line) => {
    if (fault) editor.removeLineClass(fault, "wrap", "editor-fault");
    fault = line && editor.addLineClass(line - 1, "wrap", "editor-fault");
  };
  editor.on("change", () => {
    const source = editor.getValue();
    const isKept = work.set(name, source === original ? null : source);
    mark(null);
    changes.dispatchEvent(new CustomEvent("change", { detail: position }));
    if (!isKept) status.textContent = "This browser does not let the page save your work.";
  });
  // A verdict is about the code that was checked, here and in the earlier cells, and no other.
  let version = 0;
  changes.addEventListener("change", ({ detail }) => {
    if (detail > position || (detail < position && !cells[detail].carries)) return;
    version += 1;
    output.classList.add("editor-stale");
    if (!latest && output.hasChildNodes()) status.textContent = "Changed since the last check.";
  });

  function listen(news) {
    progress.hidden = typeof news !== "number";
    if (news instanceof Error) return failed(news);
    if (news === null) status.textContent = latest ? "Checking…" : "Ready.";
    else if (news < 1) [progress.value, status.textContent] = [news, "Loading the checker…"];
    else {
      progress.removeAttribute("value");
      status.textContent = "Starting the checker…";
    }
  }
  const failed = (error) => {
    const cause = error instanceof Stopped ? "Stopped." : `The checker failed: ${error.message}.`;
    status.textContent = `${cause} It starts again at the next check.`;
  };

  async function run(breakage) {
    const source = editor.getValue();
    const earlier = cells.slice(0, position).map((x) => (x.carries && work.get(x.name)) || x.source);
    const mine = (latest = { version });
    status.textContent = "Checking…";
    stopper.hidden = false;
    output.classList.add("editor-stale");
    try {
      const reply = await ask(book, { earlier, source, ...breakage }, listen);
      if (breakage) turns[breakage.breakage] = reply.next;
      await show(output, reply.html, book.links);
      const isCurrent = mine.version === version;
      output.classList.toggle("editor-stale", !isCurrent);
      mark(isCurrent && reply.line);
      status.textContent = !isCurrent ? "Changed since the last check."
        : reply.html ? "" : "The code ran, and showed nothing.";
    } catch (error) {
      if (latest === mine) failed(error);
    }
    if (latest === mine) [latest, stopper.hidden, progress.hidden] = [undefined, true, true];
  }

  // A cell with several derivations has several buttons, and its one editor moves between them.
  function openIn(holder) {
    holder.append(element);
    element.dataset.proof = holder.dataset.proof;
    breakers.hidden = !("proof" in holder.dataset);
    editor.refresh();
    if (matchMedia("(pointer: fine)").matches) editor.focus(); // a phone's keyboard would cover it
    start(book, listen);
  }
  return { element, openIn };
}
