// Two things that the theme leaves undone.
(() => {
  // On a phone the contents are in a drawer, which would go on covering the chosen section.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("dialog[id$='sidebar-modal'] a[href]");
    if (!link) return;
    const drawer = link.closest("dialog");
    // The theme then gives the focus back to its button, so the jump has to come afterwards.
    const jump = () => document.getElementById(link.hash.slice(1))?.scrollIntoView();
    if (link.pathname === location.pathname) drawer.addEventListener("close", jump, { once: true });
    drawer.close();
  }, true);

  // Paper is white, whatever the screen is.
  const page = document.documentElement.dataset;
  let onScreen;
  addEventListener("beforeprint", () => {
    onScreen ??= page.theme;
    page.theme = "light";
  });
  addEventListener("afterprint", () => {
    page.theme = onScreen ?? page.theme;
    onScreen = undefined;
  });
})();
