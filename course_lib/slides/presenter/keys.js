// Which keys belong to the slides, and which to the control or editor that has the focus.
const CONTROLS = "input, select, textarea, button, summary, a, [contenteditable], [role=slider]";
const TEXT_BOXES = `textarea, [contenteditable]:not([contenteditable=false]),
  input:not([type=checkbox], [type=radio], [type=range], [type=button], [type=file])`;

export async function fullScreen() {
  if (!document.fullscreenElement) await document.documentElement.requestFullscreen();
}

// Returns the listener, for the notes window to use too.
export function listenForKeys(deck) {
  const next = () => deck.next();
  const back = () => deck.back();
  const blank = () => deck.stage.classList.toggle("deck-blank");
  // What a clicker sends, so these work wherever the focus is.
  const always = { PageDown: next, PageUp: back, F5: fullScreen };
  // A slider, menu or button has its own use for these.
  const moves = {
    ...{ ArrowRight: next, ArrowDown: next, " ": next, ArrowLeft: back, ArrowUp: back },
    Home: () => deck.show(0),
    End: () => deck.show(Infinity),
  };
  // Only something that takes text has a use for these.
  const letters = {
    ...{ b: blank, ".": blank, f: fullScreen },
    e: () => deck.toggle(),
    n: () => deck.notes.toggle(),
    s: () => deck.notes.openWindow(),
    x: () => deck.nextExercise(),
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
    if (always[key] || target.closest(TEXT_BOXES)) return always[key];
    return letters[key.toLowerCase()] ?? (target.closest(CONTROLS) ? null : moves[key]);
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
  return onKey;
}
