// Speaker notes: over the slide, or in a window of their own for a second screen.
import { fullScreen } from "./keys.js";
import { add, addStyles } from "./page.js";

const rendered = (cell) => cell?.node.querySelector(".jp-RenderedMarkdown");

export class Notes {
  constructor(deck, onKey) {
    this.onKey = onKey;
    this.panel = add(deck.stage, "aside", { className: "deck-notes", hidden: true });
    window.addEventListener("message", ({ data, origin, source }) => {
      if (origin !== location.origin || !deck.isOn) return;
      if (data === "deck-notes-here") this.adopt(source);
      if (data === "deck-full-screen") fullScreen().catch(() => this.explainFullScreen());
    });
  }

  show(slide, next, position) {
    this.current = { slide, next, position };
    this.fill(this.panel);
    if (this.window && !this.window.closed) {
      const page = this.window.document;
      this.fill(page.body);
      // MathJax adds a rule for each symbol as it meets it.
      const rules = document.getElementById("MJX-CHTML-styles")?.sheet.cssRules ?? [];
      page.querySelector("style").textContent = [...rules].map((rule) => rule.cssText).join("\n");
    }
  }

  fill(place) {
    const { slide, next, position } = this.current;
    const headline = (of) => rendered(of.cells[0])?.textContent.split("¶")[0] ?? "";
    place.replaceChildren();
    add(place, "h3", { textContent: `${position} · ${headline(slide)}` });
    for (const cell of slide.notes) {
      add(place, "div").append(...(rendered(cell)?.cloneNode(true).childNodes ?? []));
    }
    for (const exercise of slide.exercises ?? []) {
      add(place, "h3", { textContent: `X brings up ${headline(exercise)}` });
    }
    add(place, "h3", { textContent: next ? `Next: ${headline(next)}` : "This is the last slide." });
  }

  refresh() {
    const { slide, next, position } = this.current;
    this.show(slide, next, position);
  }

  toggle() {
    this.panel.hidden = !this.panel.hidden;
    this.refresh();
  }

  openWindow() {
    if (this.window && !this.window.closed) return this.window.focus();
    const opened = window.open("", "_blank", "popup,width=720,height=560");
    if (!opened) return this.toggle(); // The browser blocks pop-ups.
    const page = opened.document;
    page.title = "Speaker notes";
    page.body.className = "deck-notes";
    addStyles(page);
    add(page.head, "style");
    add(page.head, "script", { src: new URL("notes-window.js", import.meta.url) });
    this.adopt(opened);
  }

  adopt(opened) {
    if (opened === this.window) return;
    this.window = opened;
    opened.onkeydown = this.onKey;
    this.panel.hidden = true;
    this.refresh();
  }

  // Only some browsers let one window send another to full screen.
  explainFullScreen() {
    const textContent = "For full screen, click on the slides and press F there.";
    this.window.document.body.prepend(add(this.window.document.body, "h3", { textContent }));
  }
}
