// Which keys belong to the slides, and which to the control or editor that has the focus.
const CONTROLS = "input, select, textarea, button, summary, a, [contenteditable], [role=slider]";

function fullScreen() {
  if (!document.fullscreenElement) document.documentElement.requestFullscreen();
}

export function listenForKeys(deck) {
  const next = () => deck.show(deck.index + 1);
  const back = () => deck.show(deck.index - 1);
  const blank = () => deck.stage.classList.toggle("deck-blank");
  // What a clicker sends, so these work wherever the focus is.
  const always = { PageDown: next, PageUp: back, F5: fullScreen };
  const plain = {
    ...{ ArrowRight: next, ArrowDown: next, " ": next, ArrowLeft: back, ArrowUp: back },
    Home: () => deck.show(0),
    End: () => deck.show(Infinity),
    ...{ b: blank, ".": blank, f: fullScreen },
    e: () => deck.toggle(),
    n: () => deck.notes.toggle(),
    s: () => deck.notes.openWindow(onKey),
  };

  function actionFor(event) {
    const { key, target } = event;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (target.closest(".cm-editor") && key === "Enter" && (modified || event.shiftKey)) {
      // JupyterLab would go on to the next cell, which is not on this slide.
      return () => deck.app.commands.execute("notebook:run-cell");
    }
    if (modified) return null;
    if (key === "Escape" && !document.querySelector(".jp-mod-completer-active")) {
      return () => deck.takeKeys();
    }
    return always[key] ?? (target.closest(CONTROLS) ? null : plain[key] ?? plain[key.toLowerCase()]);
  }

  function onKey(event) {
    if (!deck.isOn || document.querySelector(".jp-Dialog")) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }

  window.addEventListener("keydown", onKey, { capture: true });
  // JupyterLab's one-letter shortcuts would cut, add or convert cells unseen.
  deck.stage.addEventListener("keydown", (event) => {
    const isItsOwn = event.target.closest(".cm-editor") || event.ctrlKey || event.metaKey;
    if (deck.isOn && !isItsOwn) event.stopPropagation();
  });
  deck.stage.addEventListener(
    "dblclick",
    (event) => deck.isOn && event.target.closest(".jp-MarkdownCell") && event.stopPropagation(),
    { capture: true },
  );
}
