// The fields of a marking page. What is typed stays in this browser until `grade` has read it.
const form = document.querySelector("form");
const status = document.querySelector("[role=status]");
const sections = [...document.querySelectorAll("section[data-student]")];
const fields = (section) => [...section.querySelectorAll("input, textarea")];
const key = (section) => JSON.stringify([location.pathname, section.dataset.student]);
const number = (text) => text.trim() && String(Number(text.replace(",", ".")));
const tidy = ([mark, comment]) => JSON.stringify([number(mark), comment.trim()]);
const typed = (section) => fields(section).map((x) => x.value);
const onRecord = (section) => tidy(fields(section).map((x) => x.defaultValue));
// What went into a file may have been read since, so going back to the record is news too.
const isTyped = (section) => tidy(typed(section)) !== onRecord(section) || section.saves.length > 0;

function validate(section) {
  const [field] = fields(section);
  const [text, most] = [field.value.trim(), field.dataset.most];
  const isMark = /^(\d+[.,]?\d*|[.,]\d+)$/.test(text) && Number(number(text)) <= Number(most);
  const isBlank = !text && !field.defaultValue; // a mark on record can only be replaced
  field.setCustomValidity(isMark || isBlank ? "" : `Give a number from 0 to ${most}.`);
}

function remember(section, saved) {
  const { check, saves } = section;
  const draft = { values: typed(section), answer: section.dataset.answer, check, saves, saved };
  section.unsaved = !saved && isTyped(section);
  try {
    if (isTyped(section)) localStorage.setItem(key(section), JSON.stringify(draft));
    else localStorage.removeItem(key(section));
  } catch {
    status.dataset.warning = " This browser keeps nothing: save before you reload.";
  }
}

function recall(section) {
  Object.assign(section, { check: section.dataset.check, saves: [] });
  let draft = null;
  try {
    draft = JSON.parse(localStorage.getItem(key(section)));
  } catch {
    return;
  }
  if (!draft) return;
  if (draft.answer !== section.dataset.answer) {
    const note = section.lastElementChild.appendChild(document.createElement("p"));
    note.textContent = `For another version of this answer, you typed: ${draft.values.join(" ")}`;
    return;
  }
  const hasMoved = draft.check !== section.check;
  // The record is the later word, unless it came from a file that this page has since corrected.
  const isBehind = hasMoved && draft.saves.includes(onRecord(section));
  if (hasMoved && (tidy(draft.values) === onRecord(section) || (draft.saved && !isBehind))) return;
  fields(section).forEach((x, n) => (x.value = draft.values[n]));
  if (!isBehind) Object.assign(section, { check: draft.check, saves: draft.saves });
  section.unsaved = isBehind || !draft.saved;
  validate(section);
}

function report() {
  const marked = sections.filter((x) => fields(x)[0].value !== "").length;
  const unsaved = sections.filter((x) => x.unsaved).length;
  status.textContent =
    `${marked} of ${sections.length} marked. ${unsaved} not yet saved to a file.` +
    (status.dataset.warning ?? "");
}

// As in the generated sheet, text that a spreadsheet would take for a formula gets an apostrophe.
const formula = /(^|[;\t])(?='*[ \r\n"]*[-=+@＝＋－＠]|^\t)/g;
const cell = (text) => `"${text.replace(formula, "$1'").replaceAll('"', '""')}"`;

function save() {
  const rows = sections.filter(isTyped).map((section) => {
    const [mark, comment] = typed(section);
    // The check names the mark that a row replaces. Going back replaces the last other one saved.
    const others = section.saves.map((x) => JSON.parse(x)[0]).filter((x) => x !== number(mark));
    const check = section.check.split("/");
    if (check.at(-2) === number(mark) && others.length) check[check.length - 2] = others.at(-1);
    section.saves.push(tidy(typed(section)));
    return [section.dataset.student, number(mark), comment, check.join("/")];
  });
  const lines = [JSON.parse(form.dataset.headings), ...rows].map((x) => x.map(cell).join(";"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", lines.join("\r\n"), "\r\n"]));
  link.download = form.dataset.file;
  link.click();
  sections.forEach((section) => isTyped(section) && remember(section, true));
  report();
}

sections.forEach((section, n) => {
  recall(section);
  section.addEventListener("input", () => {
    section.check = section.dataset.check;
    validate(section);
    remember(section, false);
    report();
  });
  section.addEventListener("keydown", (event) => {
    const isMark = event.target.matches("input");
    if (event.key !== "Enter" || !(isMark || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const next = sections[n + (event.shiftKey ? -1 : 1)];
    if (!fields(section)[0].reportValidity()) return;
    (next ? fields(next)[0] : form.querySelector("button")).focus({ preventScroll: !!next });
    next?.scrollIntoView();
  });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit();
  }
});
report();
