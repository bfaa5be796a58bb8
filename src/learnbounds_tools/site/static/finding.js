// What search, a citation's card and "What rests on what" share. finding.py writes their data.
const Finding = (() => {
  const root = new URL("..", document.currentScript.src);
  const scripts = new Map();

  function load(path) {
    if (!scripts.has(path)) {
      scripts.set(path, new Promise((resolve, reject) => {
        const script = make("script", { src: new URL(path, new URL("_static/", root)) });
        script.onload = () => resolve(script.data);
        script.onerror = () => {
          scripts.delete(path); // so that the next try asks again
          reject(new Error(`${script.src} could not be loaded`));
        };
        document.head.append(script);
      }));
    }
    return scripts.get(path);
  }

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const parse = (html) => make("template", { innerHTML: html }).content;
  const data = () => load("finding/results.js");
  const address = (page, id) => new URL(`${page}.html${id ? `#${id}` : ""}`, root).href;

  // A copy of a result's box, which no link can mistake for the box itself.
  function box(result) {
    const copy = parse(result.box);
    for (const part of copy.querySelectorAll("[id]")) part.removeAttribute("id");
    return copy.firstElementChild;
  }

  // A page without mathematics of its own has no MathJax yet.
  async function typeset(element) {
    const formulas = [...element.querySelectorAll(".math")];
    if (!formulas.length) return;
    if (!window.MathJax?.startup?.promise) {
      const { mathjax } = await data();
      window.MathJax ??= mathjax.config;
      await load(mathjax.path);
    }
    await MathJax.startup.promise;
    await MathJax.typesetPromise(formulas.filter((x) => !x.querySelector("mjx-container")));
  }

  return { address, box, data, load, make, parse, typeset };
})();
