// Runs the checker, away from the page: ending this worker ends an endless loop.
const here = (path) => new URL(path, import.meta.url).href;
const plainFetch = globalThis.fetch;
let sizes = {};
const loading = new Map();

function report() {
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const total = sum([...loading.keys()].map((url) => sizes[url]));
  postMessage({ progress: Math.min(1, sum([...loading.values()]) / total) });
}

// Pyodide fetches its own files, so the count of bytes has to be made here.
globalThis.fetch = async (resource, options) => {
  const url = String(resource.url ?? resource);
  if (!(url in sizes)) return plainFetch(resource, options);
  loading.set(url, 0);
  const response = await plainFetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, out) {
      loading.set(url, loading.get(url) + chunk.length);
      report();
      out.enqueue(chunk);
    },
  });
  const type = url.endsWith(".wasm") ? "application/wasm" : "application/zip";
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
};

const download = async (path) => (await fetch(here(path))).arrayBuffer();

async function start(book) {
  sizes = Object.fromEntries(Object.entries(book.sizes).map(([path, n]) => [here(path), n]));
  const paths = ["runtime/z3.zip", "runtime/libraries.zip", "learnbounds.zip"];
  const { loadPyodide } = await import(here("runtime/pyodide.mjs"));
  const [python, ...archives] = await Promise.all([
    // Without a list of packages of its own, Pyodide would ask another host for one.
    loadPyodide({
      indexURL: here("runtime/"),
      packageBaseUrl: here("runtime/"),
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    }),
    ...paths.map(download),
  ]);
  const install = (archive) => {
    python.unpackArchive(archive, "zip", { extractDir: "/packages" });
    python.runPython("import importlib; importlib.invalidate_caches()");
  };
  archives.forEach(install);
  const session = python.runPython(`
import sys
sys.path.append("/packages")
sys.dont_write_bytecode = True
import z3
from learnbounds_tools.page.session import Session
sys.setrecursionlimit(400)  # a worker's own stack is small, and overflowing it is fatal
Session`)(JSON.stringify(book.results));
  session.stand_in_for_ipython();
  return { session, install };
}

let started;
onmessage = async ({ data }) => {
  try {
    started ??= start(data.book);
    const { session, install } = await started;
    if (!data.request) return postMessage({ ready: true });
    const ask = () => JSON.parse(session.answer(JSON.stringify(data.request)));
    let reply = ask();
    if (reply.needs) {
      loading.clear();
      install(await download(`runtime/${reply.needs}.zip`));
      reply = ask();
    }
    postMessage({ reply });
  } catch (error) {
    postMessage({ failure: String(error).slice(0, 300) });
  }
};
