// Shows a deck's own notebook one slide at a time, so widgets and editors stay JupyterLab's.
import { fit, scale } from "./fit.js";
import { listenForKeys } from "./keys.js";
import { Notes } from "./notes.js";
import { add, addStyles } from "./page.js";

const SAVE_AFTER_MS = 1500;
const HELP = "→ next · ← back · N notes · S notes window · F full screen · B blank · E edit";

export function activate(app) {
  addStyles(document);
  const seen = new WeakSet();
  async function consider() {
    const panel = app.shell.currentWidget;
    if (!panel?.sessionContext || !panel.context || seen.has(panel)) return;
    seen.add(panel);
    await panel.context.ready;
    if (panel.model?.getMetadata("lm_course")?.edition === "slides") new Presenter(app, panel);
  }
  app.restored.then(() => {
    app.shell.currentChanged.connect(consider);
    consider();
  });
}

const kindOf = (cell) => cell.model.getMetadata("slideshow")?.slide_type ?? "-";

function slidesOf(notebook) {
  const slides = [];
  for (const cell of notebook.widgets) {
    const kind = kindOf(cell);
    if (kind === "slide" || !slides.length) slides.push({ cells: [], notes: [] });
    if (kind !== "skip") slides.at(-1)[kind === "notes" ? "notes" : "cells"].push(cell);
  }
  return slides;
}

class Presenter {
  constructor(app, panel) {
    Object.assign(this, { app, panel, notebook: panel.content, stage: panel.node });
    this.memory = `lm-course-slide:${panel.context.path}`;
    this.index = Number(sessionStorage.getItem(this.memory));
    this.notes = new Notes(this.stage);
    this.addFooter();
    this.keepSaved();
    listenForKeys(this);

    const refit = () => requestAnimationFrame(() => this.isOn && fit(this.stage));
    this.resizes = new ResizeObserver(refit);
    // Fitting waits for the end of a drag.
    window.addEventListener("pointerup", refit);
    window.addEventListener("resize", () => scale(this.stage));
    this.setState("running");
    this.toggle();
    this.run();
  }

  get isOn() {
    return this.stage.isConnected && this.stage.classList.contains("deck");
  }

  addFooter() {
    const footer = add(this.stage, "footer", { className: "deck-footer" });
    this.status = add(footer, "span", { className: "deck-status", role: "status" });
    const button = (textContent, ariaLabel, onclick) =>
      add(footer, "button", { textContent, ariaLabel, onclick });
    button("Notes", "Speaker notes", () => (this.notes.toggle(), this.takeKeys()));
    button("‹", "Previous slide", () => this.show(this.index - 1));
    this.counter = add(footer, "span", { className: "deck-counter" });
    button("›", "Next slide", () => this.show(this.index + 1));
    const back = { className: "deck-return", textContent: "Back to the slides" };
    add(this.stage, "button", { ...back, onclick: () => this.toggle() });
  }

  keepSaved() {
    const { context } = this.panel;
    let timer;
    context.model.contentChanged.connect(() => {
      clearTimeout(timer);
      timer = setTimeout(() => context.isDisposed || context.save(), SAVE_AFTER_MS);
    });
  }

  async run() {
    const session = this.panel.sessionContext;
    await session.ready;
    await session.session?.kernel?.info;
    await this.app.commands.execute("notebook:run-all-cells");
    this.setState("ready");
    session.statusChanged.connect((_, status) => {
      if (status.endsWith("restarting")) this.setState("stopped");
    });
  }

  setState(state) {
    this.stage.dataset.state = state;
    this.report();
  }

  // Between the slides and the plain notebook, where any cell can be edited.
  toggle() {
    if (!this.stage.classList.toggle("deck")) {
      this.panel.toolbar.fit();
      this.panel.fit();
      const cell = this.slides[this.index].cells[0];
      return requestAnimationFrame(() => cell?.node.scrollIntoView());
    }
    // Windowing would keep cells out of the page.
    this.notebook.notebookConfig = { ...this.notebook.notebookConfig, windowingMode: "none" };
    this.slides = slidesOf(this.notebook);
    for (const cell of this.notebook.widgets) if (cell.rendered === false) cell.rendered = true;
    scale(this.stage);
    this.show(this.index);
  }

  show(index) {
    this.index = Math.max(0, Math.min(index, this.slides.length - 1));
    sessionStorage.setItem(this.memory, this.index);
    const slide = this.slides[this.index];
    this.resizes.disconnect();
    for (const cell of this.notebook.widgets) {
      const isShown = slide.cells.includes(cell);
      cell.toggleClass("deck-shown", isShown);
      cell.toggleClass("deck-hide-input", !!cell.model.getMetadata("tags")?.includes("hide-input"));
      if (isShown) this.resizes.observe(cell.node);
    }
    this.stage.classList.toggle("deck-title", this.index === 0);
    this.stage.classList.remove("deck-blank");
    this.counter.textContent = `${this.index + 1} / ${this.slides.length}`;
    this.notes.show(slide, this.slides[this.index + 1], this.counter.textContent);
    this.report();
    this.takeKeys();
    fit(this.stage);
    this.notebook.node.scrollTop = 0;
  }

  report() {
    const failed = this.notebook.widgets.some(
      (cell) => kindOf(cell) === "skip" && cell.model.outputs?.toJSON().some((out) => out.ename),
    );
    const hint = this.index === 0 ? HELP : "";
    this.status.textContent = {
      running: "Running the lesson’s code…",
      stopped: "Python has restarted. Reload this page to bring the figures back.",
      ready: failed ? "Code between the slides has failed. Press E to see it." : hint,
    }[this.stage.dataset.state];
  }

  takeKeys() {
    this.stage.tabIndex = -1;
    this.stage.focus({ preventScroll: true });
  }
}
