// A link to a result shows its statement: under the mouse, with the focus, or at the first tap.
(() => {
  const { address, box, data, make, typeset } = Finding;
  const MARGIN = 8, DELAY = 200;
  let link, card, timer, tapped;

  const citation = ({ target }) =>
    target.closest?.("a[href*='#result-']:not(.citation-card a, .found-result a)");

  function close() {
    clearTimeout(timer);
    link?.removeAttribute("aria-describedby");
    if (card) window.MathJax?.typesetClear?.([card]);
    card?.remove();
    link = card = undefined;
  }

  // Says whether the link has a statement to show.
  async function open(wanted) {
    if (wanted === link) return true;
    close();
    link = wanted;
    const id = wanted.hash.slice(1);
    const { results, explorer } = await data().catch(() => ({ results: {} }));
    if (link !== wanted || card) return true;
    const result = results[id];
    if (!result) {
      close();
      return false;
    }
    const ways = make("p", { className: "onward" });
    ways.append(make("a", { href: address(result.page, id) }, `Go to ${result.name}`));
    if (explorer && result.cites.length) {
      const href = address(explorer, id.replace("result-", "rests-on-"));
      ways.append(make("a", { href }, "What it rests on"));
    }
    const own = make("div", { id: "citation-card", className: "citation-card" }, box(result), ways);
    own.style.visibility = "hidden";
    (document.querySelector(".bd-article") ?? document.body).append((card = own));
    await typeset(own);
    if (card === own) {
      link.setAttribute("aria-describedby", own.id);
      own.style.visibility = "";
      place();
    }
    return true;
  }

  // Below the link, or above it if only that has the room, and never over it.
  function place() {
    if (!card) return;
    const at = link.getBoundingClientRect(), width = document.documentElement.clientWidth;
    const below = innerHeight - at.bottom - 2 * MARGIN, above = at.top - 2 * MARGIN;
    const down = card.scrollHeight <= below || below >= above;
    card.style.maxHeight = `${down ? below : above}px`;
    card.style.top = `${down ? at.bottom + MARGIN : at.top - MARGIN - card.offsetHeight}px`;
    card.style.left = `${Math.max(MARGIN, Math.min(at.left, width - card.offsetWidth - MARGIN))}px`;
  }

  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    clearTimeout(timer);
    const wanted = citation(event);
    if (wanted) timer = setTimeout(open, DELAY, wanted);
    else if (link && !card?.contains(event.target) && !link.matches(":focus-visible")) {
      timer = setTimeout(close, DELAY);
    }
  });
  document.addEventListener("focusin", (event) => {
    if (citation(event)?.matches(":focus-visible")) open(citation(event));
    else if (event.target !== link && !card?.contains(event.target)) close();
  });
  document.addEventListener("keydown", (event) => {
    tapped = undefined;
    if (event.key === "Escape") close();
  });
  // Not every browser tells a click from a tap, so that is noted as the finger comes down.
  document.addEventListener("pointerdown", (event) => {
    const wanted = citation(event);
    tapped = event.pointerType === "touch" && wanted !== link ? wanted : undefined;
    if (wanted !== link && !card?.contains(event.target)) close();
  });
  document.addEventListener("click", async (event) => {
    const wanted = citation(event);
    if (wanted && wanted === tapped) {
      event.preventDefault();
      tapped = undefined;
      if (!(await open(wanted))) location.assign(wanted.href);
    } else if (event.target.closest?.("a")) setTimeout(close);
  });
  addEventListener("scroll", place, { passive: true });
  addEventListener("resize", place);
})();
