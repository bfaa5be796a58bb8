// "Edit and check". Everything else that it needs is fetched at the first click.
(() => {
  const module = new URL("editor/panel.mjs", document.currentScript.src).href;
  const panels = new Map();

  // What the reader has typed on this page. Where storage is refused, it lasts until a reload.
  const unsaved = new Map();
  const path = location.pathname.replace(/(index)?(\.html)?$/, ""); // a host may serve it either way
  const key = (name) => `learnbounds:${path}:${name}`;
  const work = {
    get(name) {
      try {
        return unsaved.has(name) ? unsaved.get(name) : localStorage.getItem(key(name));
      } catch {
        return null;
      }
    },
    set(name, source) {
      unsaved.set(name, source);
      try {
        if (source === null) localStorage.removeItem(key(name));
        else localStorage.setItem(key(name), source);
        return true;
      } catch {
        return false;
      }
    },
  };

  for (const holder of document.querySelectorAll(".editable")) {
    const { page, cell } = holder.dataset;
    const button = holder.querySelector("button");
    const note = Object.assign(document.createElement("span"), { role: "status" });
    const remind = () => (note.textContent = work.get(cell) === null ? "" : "Your edit is saved.");
    holder.append(note);
    remind();
    button.addEventListener("click", async () => {
      if (location.protocol === "file:") {
        note.innerHTML =
          "A page that was opened as a file cannot start the checker. In the book's folder, run " +
          "<code>learnbounds serve</code> or <code>make serve</code>, and open the address that it prints.";
        return;
      }
      note.textContent = "Loading the editor…";
      try {
        const { load, panel } = await import(module);
        const data = await load(page);
        if (!panels.has(cell)) {
          const made = panel(data, cell, work);
          made.element.addEventListener("close", () => {
            const opener = made.element.parentNode.querySelector("button");
            made.element.remove();
            opener.focus();
          });
          panels.set(cell, made);
        }
        note.textContent = "";
        panels.get(cell).openIn(holder);
      } catch {
        note.textContent = "The editor could not be loaded. Check the connection, and try again.";
      }
    });
  }
})();
