// Runs in the notes window itself, so it outlives a reload of the slides and can find them again.
setInterval(() => (opener ? opener.postMessage("deck-notes-here", origin) : close()), 500);

// Full screen needs a key press in the window that asks, unless that window is lent this one.
addEventListener(
  "keydown",
  (event) => {
    if (!["f", "F", "F5"].includes(event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    opener.postMessage("deck-full-screen", { targetOrigin: origin, delegate: "fullscreen" });
  },
  { capture: true },
);
