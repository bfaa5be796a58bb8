// The page's one worker, which answers one request at a time.
let worker, pending;

export class Stopped extends Error {}

function settle(how, value) {
  const waiting = pending;
  pending = undefined;
  waiting?.[how](value);
}

export function stop(reason = new Stopped()) {
  worker?.terminate();
  worker = undefined;
  settle("reject", reason);
}

// `listen` is told the share of the files that has arrived, until the checker is ready.
let listener;
export function start(book, listen) {
  listener = listen;
  if (worker) return;
  worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message || "its files could not be loaded");
  worker.onmessage = ({ data }) => {
    if ("progress" in data) listener(data.progress);
    else if (data.ready) listener(null);
    else if (data.failure) fail(data.failure);
    else settle("resolve", data.reply);
  };
  listener(0);
  worker.postMessage({ book });
}

function fail(message) {
  const error = new Error(message);
  if (!pending) listener(error);
  stop(error);
}

export function ask(book, request, listen) {
  if (pending) stop();
  start(book, listen);
  return new Promise((resolve, reject) => {
    pending = { resolve, reject };
    worker.postMessage({ book, request });
  });
}
