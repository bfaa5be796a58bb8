// Search: first the results with that number or name, and then the pages that Sphinx finds.
(() => {
  if (typeof Search === "undefined" || !document.getElementById("search-results")) return;
  const { address, box, data, load, make, parse, typeset } = Finding;
  const MOST_RESULTS = 8, BEFORE = 90, LENGTH = 260;
  const NOT_PROSE = ".editable, .cell_input, .formula, .headerlink, .status, summary, button";
  const stemmer = new Stemmer();
  const isNumber = (word) => /^\d+\.\d/.test(word);

  // A number such as 26.2 is one word. TeX's \ell_2 and a typed l2 are the same two.
  function words(text) {
    const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}|['’]s\b|_/gu, "")
      .replace(/\\ell/g, "l").replace(/\\[a-z]+/g, " ").replace(/isation/g, "ization");
    return (plain.match(/\d+(\.\d+)*|[a-z]+/g) ?? [])
      .filter((word) => !["a", "an", "of", "the", "uml"].includes(word))
      .map((word) => stemmer.stemWord(word));
  }
  const KINDS = words("theorem lemma proposition corollary thm lem prop cor");

  // How nearly the query is one of the result's names, from 0 to 1.
  function score(asked, { name, title, elsewhere }) {
    const own = [name, title, ...title.split(";"), `${name} ${title}`];
    const names = [...own, ...elsewhere].map(words);
    // With a number, "Theorem" for "Lemma" is forgiven.
    const needed = asked.some(isNumber) ? asked.filter((word) => !KINDS.includes(word)) : asked;
    if (!needed.every((word) => names.flat().includes(word))) return 0;
    return Math.max(...names.map((one, n) => {
      const shared = new Set(asked.filter((word) => one.includes(word))).size;
      return (n < own.length ? 1 : 0.8) * shared / (new Set([...asked, ...one]).size || 1);
    }));
  }

  function foundResults(asked, results) {
    return Object.entries(results)
      .map(([id, result]) => ({ id, result, score: score(asked, result) }))
      .filter((found) => found.score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_RESULTS)
      .map(({ id, result }) => {
        const copy = box(result), title = copy.querySelector(".admonition-title");
        title.append(make("a", { href: address(result.page, id) }, ...title.childNodes));
        return make("li", { className: "found-result" }, copy);
      });
  }

  const pages = new Map();
  async function passages(page) {
    if (!pages.has(page)) {
      const article = parse(await load(`finding/pages/${page}.js`).catch(() => ""));
      for (const part of article.querySelectorAll(NOT_PROSE)) part.remove();
      for (const part of article.querySelectorAll("br")) part.replaceWith(" ");
      pages.set(page, [...article.querySelectorAll("h1, h2, h3, h4, p")].map((element) => {
        const pieces = piecesOf(element);
        const has = new Set(words(pieces.filter((x) => typeof x === "string").join("")));
        const section = element.closest("section[id]")?.id;
        return { pieces, has, section, heading: !element.matches("p") };
      }));
    }
    return pages.get(page);
  }

  // Words and spaces as strings, and each formula whole, so that no cut goes through one.
  const piecesOf = (node) =>
    node.nodeType === Node.TEXT_NODE ? node.data.split(/(\s+)/)
      : node.matches?.(".math") ? [node] : [...node.childNodes].flatMap(piecesOf);

  function snippet({ pieces }, asked) {
    const matches = (x) => typeof x === "string" && words(x).some((word) => asked.includes(word));
    const size = (piece) => piece.length ?? 8;
    let start = Math.max(0, pieces.findIndex(matches));
    for (let room = BEFORE; start > 0 && room > 0; ) room -= size(pieces[--start]);
    let end = start;
    for (let room = LENGTH; end < pieces.length && room > 0; ) room -= size(pieces[end++]);
    const shown = pieces.slice(start, end)
      .map((x) => (matches(x) ? make("mark", {}, x) : (x.cloneNode?.(true) ?? x)));
    return make("p", { className: "context" },
      start ? "… " : "", ...shown, end < pieces.length ? " …" : "");
  }

  async function foundPages(query, asked) {
    const numbers = asked.filter(isNumber), { docnames, titles } = Search._index;
    // Sphinx's index has no numbers, so for those every page is read.
    const hits = numbers.length ? docnames.map((page, n) => [page, titles[n], ""])
      : Search._performSearch(...Search._parseQuery(query)).reverse();
    const items = await Promise.all(hits.map(async ([page, title, anchor]) => {
      const all = await passages(page), section = all.filter((x) => `#${x.section}` === anchor);
      const count = ({ has }) => asked.filter((word) => has.has(word)).length;
      const [best] = (section.length ? section : all)
        .filter(({ has }) => numbers.every((number) => has.has(number)))
        .sort((a, b) => count(b) - count(a) || b.heading - a.heading);
      if (numbers.length && !(best && count(best) === asked.length)) return [];
      const href = address(page, anchor.slice(1) || (best && count(best) ? best.section : ""));
      // A heading that is the link's own text says nothing new, but what follows it does.
      const shown = best?.heading && !numbers.length
        ? all.slice(all.indexOf(best)).find((x) => !x.heading) : best;
      const link = make("a", { href, innerHTML: title });
      const item = make("li", {}, link, shown ? snippet(shown, asked) : "");
      return [{ href, item, first: Boolean(numbers.length && best.heading) }];
    }));
    return items.flat()
      .filter(({ href }, n, found) => found.findIndex((x) => x.href === href) === n)
      .sort((a, b) => b.first - a.first)
      .map(({ item }) => item);
  }

  Search.query = async (query) => {
    const asked = words(query), { results } = await data();
    const items = [...foundResults(asked, results), ...(await foundPages(query, asked))];
    Search.stopPulse();
    Search.title.textContent = "Search results";
    Search.status.textContent = items.length ? `${items.length} found.`
      : "Nothing was found. Try fewer words, or a result's number.";
    // The class gives the boxes the look that they have in a chapter.
    Search.output.classList.add("bd-article", "typesetting");
    Search.output.replaceChildren(...items);
    await typeset(Search.output).finally(() => Search.output.classList.remove("typesetting"));
  };
})();
