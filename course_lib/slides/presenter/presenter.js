// Shows a deck's own notebook one slide at a time, so widgets and editors stay JupyterLab's.
import { fit, scale } from "./fit.js";
import { listenForKeys } from "./keys.js";
import { Notes } from "./notes.js";
import { isUnseen, slidesOf, tagsOf } from "./outline.js";
import { add, addStyles } from "./page.js";
import { run } from "./running.js";
import { claim } from "./tabs.js";

const SAVE_AFTER_MS = 1500;
const HELP = "→ next · ← back · X exercise · N notes · S notes window · F full screen · B blank · E edit";

export function activate(app) {
  addStyles(document);
  const seen = new WeakSet();
  async function consider() {
    const panel = app.shell.currentWidget;
    if (!panel?.sessionContext || !panel.context || seen.has(panel)) return;
    seen.add(panel);
    await panel.context.ready;
    if (panel.model?.getMetadata("lm_course")?.edition !== "slides") return;
    const stop = () => panel.node.classList.remove("deck");
    if (await claim(panel, stop)) new Presenter(app, panel);
  }
  app.restored.then(() => {
    app.shell.currentChanged.connect(consider);
    consider();
  });
}

class Presenter {
  constructor(app, panel) {
    Object.assign(this, { app, panel, notebook: panel.content, stage: panel.node });
    this.memory = `lm-course-slide:${panel.context.path}`;
    // `exercise` counts from 1 among those at this slide, and is 0 on the slide itself.
    const place = sessionStorage.getItem(this.memory) ?? "0";
    [this.index, this.exercise = 0] = place.split(",").map(Number);
    this.notes = new Notes(this, listenForKeys(this));
    this.addFooter();
    this.keepSaved();

    const refit = () => requestAnimationFrame(() => this.isOn && this.refit());
    this.resizes = new ResizeObserver(refit);
    // Fitting waits for the end of a drag.
    window.addEventListener("pointerup", refit);
    window.addEventListener("resize", () => scale(this.stage));
    this.toggle();
    run(app, panel, (state) => this.setState(state));
  }

  get isOn() {
    return this.stage.isConnected && this.stage.classList.contains("deck");
  }

  addFooter() {
    const footer = add(this.stage, "footer", { className: "deck-footer" });
    this.status = add(footer, "span", { className: "deck-status", role: "status" });
    const button = (textContent, ariaLabel, onclick) =>
      add(footer, "button", { textContent, ariaLabel, onclick });
    this.offer = button("", null, () => this.nextExercise());
    this.offer.className = "deck-offer";
    button("Notes", "Speaker notes", () => (this.notes.toggle(), this.takeKeys()));
    button("‹", "Previous slide", () => this.back());
    this.counter = add(footer, "span", { className: "deck-counter" });
    button("›", "Next slide", () => this.next());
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

  setState(state) {
    this.stage.dataset.state = state;
    this.notes.refresh();
    this.report();
  }

  // Between the slides and the plain notebook, where any cell can be edited.
  toggle() {
    if (!this.stage.classList.toggle("deck")) {
      this.panel.toolbar.fit();
      this.panel.fit();
      const cell = this.shown.cells[0];
      return requestAnimationFrame(() => cell?.node.scrollIntoView());
    }
    // Windowing would keep cells out of the page.
    this.notebook.notebookConfig = { ...this.notebook.notebookConfig, windowingMode: "none" };
    this.slides = slidesOf(this.notebook);
    for (const cell of this.notebook.widgets) if (cell.rendered === false) cell.rendered = true;
    scale(this.stage);
    this.show(this.index, this.exercise);
  }

  get exercises() {
    return this.slides[this.index].exercises;
  }

  get shown() {
    return this.exercises[this.exercise - 1] ?? this.slides[this.index];
  }

  // Exercises are passed over, unless one has been brought up.
  get followingExercise() {
    return this.exercise ? this.exercises[this.exercise] : undefined;
  }

  next() {
    if (this.followingExercise) this.nextExercise();
    else this.show(this.index + 1);
  }

  back() {
    if (this.exercise) this.show(this.index, this.exercise - 1);
    else this.show(this.index - 1);
  }

  nextExercise() {
    this.show(this.index, (this.exercise + 1) % (this.exercises.length + 1));
    if (this.exercises.length) return;
    const places = this.slides.flatMap((slide, index) => (slide.exercises.length ? index + 1 : []));
    if (places.length) this.status.textContent = `Exercises are at slides ${places.join(", ")}.`;
  }

  show(index, exercise = 0) {
    this.index = Math.max(0, Math.min(index, this.slides.length - 1));
    this.exercise = Math.min(exercise, this.exercises.length);
    sessionStorage.setItem(this.memory, [this.index, this.exercise]);
    const slide = this.shown;
    this.resizes.disconnect();
    for (const cell of this.notebook.widgets) {
      const isShown = slide.cells.includes(cell);
      cell.toggleClass("deck-shown", isShown);
      cell.toggleClass("deck-hide-input", tagsOf(cell).includes("hide-input"));
      if (isShown) this.resizes.observe(cell.node);
    }
    this.stage.classList.toggle("deck-title", slide === this.slides[0]);
    this.stage.classList.toggle("deck-exercise", this.exercise > 0);
    this.stage.classList.remove("deck-blank");
    this.counter.textContent = `${this.index + 1} / ${this.slides.length}`;
    const next = this.followingExercise ?? this.slides[this.index + 1];
    this.notes.show(slide, next, this.counter.textContent);
    this.offerExercises();
    this.report();
    this.takeKeys();
    fit(this.stage);
    this.notebook.node.scrollTop = 0;
  }

  refit() {
    fit(this.stage);
    // On a slide that has to scroll, the code being typed and its verdict stay in view.
    const typedIn = document.activeElement.closest(".deck-shown.jp-CodeCell:has(.cm-focused)");
    typedIn?.scrollIntoView({ block: "nearest" });
  }

  offerExercises() {
    const count = this.exercises.length;
    const onward = this.followingExercise ? "next exercise" : "back to the slide";
    const waiting = count === 1 ? "1 exercise" : `${count} exercises`;
    this.offer.hidden = !count;
    this.offer.textContent = `X: ${this.exercise ? onward : waiting}`;
  }

  report() {
    const failed = this.notebook.widgets.some(
      (cell) => isUnseen(cell) && cell.model.outputs?.toJSON().some((out) => out.ename),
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
