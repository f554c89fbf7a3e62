// Two tabs would share one kernel and one file, and each would undo the other. So one presents.
import { add } from "./page.js";

// Resolves to whether this tab has the deck. It keeps it until it closes, or another takes over.
export function claim(panel, onLost) {
  if (!navigator.locks) return true; // Browsers offer none on plain HTTP to another machine.
  const name = `lm-course-deck:${panel.context.path}`;
  const closed = new Promise((resolve) => panel.disposed.connect(resolve));
  return new Promise((resolve) => {
    const hold = (lock) => {
      resolve(Boolean(lock));
      return lock ? closed : standAside(panel, name);
    };
    navigator.locks.request(name, { ifAvailable: true }, hold).catch(async () => {
      onLost();
      if (panel.model.dirty) await panel.context.save();
      standAside(panel, name);
    });
  });
}

function standAside({ context }, name) {
  context.save = async () => {};
  const cover = add(document.body, "dialog", { className: "deck-elsewhere" });
  add(cover, "p", { textContent: "This deck is being shown in another tab or window." });
  async function takeOver() {
    await navigator.locks.request(name, { steal: true }, () => {});
    context.model.dirty = false;
    location.reload();
  }
  add(cover, "button", { textContent: "Show it here instead", onclick: takeOver });
  // No key may reach the notebook underneath, or close the cover.
  const guard = (event) => {
    event.stopImmediatePropagation();
    if (event.key === "Escape") event.preventDefault();
  };
  window.addEventListener("keydown", guard, { capture: true });
  cover.showModal();
}
