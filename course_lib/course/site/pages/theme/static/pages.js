window.MathJax = {
  // Its menu would fetch more code, some of it from another host.
  options: { enableMenu: false, ignoreHtmlClass: "page", processHtmlClass: "math|context" },
  tex: { packages: { "[-]": ["require", "autoload", "html"] } },
  startup: {
    async pageReady() {
      typesetSearchResults();
      await MathJax.startup.defaultPageReady();
      markWhatScrolls();
    },
  },
};

// Each result's excerpt arrives later, by itself.
function typesetSearchResults() {
  const results = document.getElementById("search-results");
  if (!results) return;
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    const excerpts = added.filter((node) => node.matches?.("p.context"));
    if (excerpts.length) MathJax.typeset(excerpts);
  }).observe(results, { childList: true, subtree: true });
}

// Sphinx calls these headings, but gives them no level.
for (const caption of document.querySelectorAll(".caption[role=heading]")) {
  caption.setAttribute("aria-level", 2);
}

// What scrolls must be within reach of a keyboard.
function markWhatScrolls() {
  for (const box of document.querySelectorAll("article :is(pre, div, .math)")) {
    if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
  }
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open])")];
  for (const fold of folded) fold.open = true;
  const refold = () => folded.forEach((fold) => (fold.open = false));
  addEventListener("afterprint", refold, { once: true });
});
