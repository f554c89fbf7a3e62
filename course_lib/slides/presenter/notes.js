// Speaker notes: over the slide, or in a window of their own for a second screen.
import { add, addStyles } from "./page.js";

const rendered = (cell) => cell?.node.querySelector(".jp-RenderedMarkdown");

export class Notes {
  constructor(stage) {
    this.panel = add(stage, "aside", { className: "deck-notes", hidden: true });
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

  openWindow(onKey) {
    this.window = window.open("", "lm-course-notes", "popup,width=720,height=560");
    if (!this.window) return this.toggle(); // The browser blocks pop-ups.
    const page = this.window.document;
    page.head.replaceChildren();
    page.title = "Speaker notes";
    page.body.className = "deck-notes";
    addStyles(page);
    add(page.head, "style");
    this.window.onkeydown = onKey;
    this.panel.hidden = true;
    this.refresh();
  }
}
