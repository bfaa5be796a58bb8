// What is typed becomes a judgement, stored under a key of its own, so that no tab overwrites
// another. One that has gone into a file is never changed: a new one replaces it.
const form = document.querySelector("form");
const sections = [...document.querySelectorAll("section")];
const prefix = JSON.stringify([location.pathname, form.dataset.course]);
const fields = (section) => [...section.querySelectorAll("input, textarea")];
const known = (section) => JSON.parse(section.dataset.known);
const number = (text) => text.trim() && String(Number(text.replace(",", ".")));
const tidy = ([mark, comment]) => JSON.stringify([number(mark), comment.trim()]);
const onRecord = (section) => fields(section).map((x) => x.defaultValue);
const isMark = (x) => /^ *(\d+[.,]?\d*|[.,]\d+|) *$/.test(x) && +number(x) <= +form.dataset.most;
let [store, warning] = [{}, " This browser keeps nothing: save before you reload."];
try {
  [store, warning] = [localStorage, ""];
} catch {}

function put(event) {
  try {
    store[prefix + event.id] = JSON.stringify(event);
  } catch {
    store = { ...store, [prefix + event.id]: JSON.stringify(event) };
    warning = " This browser's storage is full: save before you reload.";
  }
}

const stored = () => Object.keys(store).filter((x) => x.startsWith(prefix)).map((x) => JSON.parse(store[x]));
const typedFor = (section, all) => all.filter((x) => x.student === section.dataset.student);

// Those that `grade` has not read, and that no later one for the same answer has replaced.
function pending(all) {
  const read = new Set(sections.flatMap(known));
  const replaced = new Set(all.flatMap((x) => x.saw.map((id) => id + x.answer)));
  return all.filter((x) => !read.has(x.id) && !replaced.has(x.id + x.answer));
}
const latest = (section, events) => typedFor(section, events).find((x) => x.answer === section.dataset.answer);

function add(section, values, more) {
  const { student, tag, version, answer } = section.dataset;
  const id = [...crypto.getRandomValues(new Uint8Array(5))].map((x) => x.toString(16).padStart(2, 0));
  const saw = [...new Set([...known(section), ...typedFor(section, stored()).map((x) => x.id)])];
  put({ id: id.join(""), student, tag, version, answer, saw, values, ...more });
}

function judge(section, isAccepted) {
  const draft = latest(section, pending(stored()));
  if (draft && !draft.saved) delete store[prefix + draft.id];
  const values = fields(section).map((x) => x.value);
  const before = latest(section, pending(stored()))?.values ?? onRecord(section);
  const isSameMark = !isAccepted && number(values[0]) === number(section.markShown);
  // An empty mark leaves it to the tests only by the button, or if a settled mark was taken away.
  const isTaken = !isSameMark && !!before[0].trim() && !("unsettled" in section.dataset);
  const withdraws = !values[0].trim() && (isAccepted || isTaken || !!draft?.withdraws);
  // To change one's own comment is not to overrule what has come in since.
  const seen = draft && isSameMark ? { saw: [...draft.saw, draft.id] } : {};
  if (withdraws || tidy(values) !== tidy(before)) add(section, values, { withdraws, ...seen });
  show(true);
}

function show(isTyping) {
  const events = pending(stored());
  let marked = 0;
  for (const section of sections) {
    const [event, [mark, comment]] = [latest(section, events), fields(section)];
    if (!isTyping) [mark.value, comment.value] = event?.values ?? onRecord(section);
    section.markShown = mark.value;
    mark.setCustomValidity(isMark(mark.value) ? "" : `Give a number from 0 to ${form.dataset.most}.`);
    const isSettled = event?.withdraws || !("unsettled" in section.dataset);
    const isAutomatic = !mark.value && isSettled && !!section.querySelector("button");
    marked += section.isMarked = !!mark.value || isAutomatic;
    const others = typedFor(section, events).filter((x) => x !== event);
    section.querySelector("[role=note]").textContent =
      (isAutomatic ? "The automatic mark counts. " : "") +
      others.map((x) => `For another version, you typed: ${x.values.join(" ")}`).join(" ");
  }
  const unsaved = events.filter((x) => !x.saved).length;
  document.querySelector("[role=status]").textContent =
    `${marked} of ${sections.length} marked. ${unsaved} not yet saved to a file.${warning}`;
}

// As in the generated sheet, text that a spreadsheet would take for a formula gets an apostrophe.
const formula = /(^|[;\t])(?='*[ \r\n"]*[-=+@＝＋－＠]|^\t)/g;
const cell = (text) => `"${text.replace(formula, "$1'").replaceAll('"', '""')}"`;

function save() {
  const headings = JSON.parse(form.dataset.headings);
  const events = pending(stored()).filter((x) => isMark(x.values[0]));
  const rows = events.map(({ student, values, tag, version, id, saw, withdraws }) => {
    const check = [headings[1], tag, version, id, saw.join(".")].join("/");
    return [student, number(values[0]) || (withdraws ? "none" : ""), values[1], check];
  });
  const lines = [headings, ...rows].map((x) => `${x.map(cell).join(";")}\r\n`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines]));
  link.download = form.dataset.file;
  link.click();
  events.forEach((event) => put({ ...event, saved: true }));
  show();
}

// The pages of course format 2 kept one draft for each student, with the mark that it replaced.
function migrate(section) {
  const key = JSON.stringify([location.pathname, section.dataset.student]);
  const { values, answer, check, saves, saved } = JSON.parse(store[key] ?? "{}");
  if (!values) return;
  const record = onRecord(section);
  const sawRecord = check.split("/").at(-2) === record[0] || saves.includes(tidy(record));
  const isSame = answer === section.dataset.answer;
  const isNews = isSame ? tidy(values) !== tidy(record) && (sawRecord || !saved) : !saved;
  if (isNews) add(section, values, isSame && sawRecord ? {} : { answer, version: answer, saw: [] });
  delete store[key];
}

function go(section) {
  (section ? fields(section)[0] : form.querySelector("button")).focus({ preventScroll: !!section });
  section?.scrollIntoView();
}

sections.forEach((section, n) => {
  migrate(section);
  section.addEventListener("input", () => judge(section, false));
  section.querySelector("button")?.addEventListener("click", () => {
    fields(section).forEach((x) => (x.value = ""));
    judge(section, true);
  });
  section.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target.matches("input") || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (fields(section)[0].reportValidity()) go(sections[n + (event.shiftKey ? -1 : 1)]);
  });
});
form.addEventListener("submit", (event) => (event.preventDefault(), save()));
addEventListener("storage", () => show());
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});
show();
const next = sections.some((x) => x.isMarked) && sections.find((x) => !x.isMarked);
if (next) (history.scrollRestoration = "manual"), go(next);

// Only TeX that draws mathematics. Each text gets a parser of its own, for its macros and labels.
MathJax = {
  tex: {
    inlineMath: [["$", "$"], ["\\(", "\\)"]],
    packages: "base ams amscd boldsymbol cancel color configmacros mathtools newcommand noundefined".split(" "),
    tags: "ams",
    macros: { mmlToken: "" },
  },
  options: { enableMenu: false },
  startup: {
    pageReady() {
      const near = new IntersectionObserver(typeset, { rootMargin: "100%" });
      document.querySelectorAll("aside, #question, section").forEach((x) => near.observe(x));
    },
  },
};

// A class's answers have thousands of formulas, so each waits until it is nearly in view.
function typeset(parts, observer) {
  for (const { target } of parts.filter((x) => x.isIntersecting)) {
    observer.unobserve(target);
    for (const text of target.querySelectorAll(".text")) {
      MathJax.startup.input = MathJax.startup.getInputJax();
      const page = MathJax.startup.getDocument();
      page.options.elements = [text];
      page.render();
    }
  }
}
