// Which cells make each slide, and which exercises can be brought up from it.
const kindOf = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
export const tagsOf = (cell) => cell.model.getMetadata("tags") ?? [];
export const isUnseen = (cell) => kindOf(cell) === "skip" && !tagsOf(cell).includes("exercise");

export function slidesOf(notebook) {
  const slides = [];
  const exercises = new Map();
  let aside; // The exercise that a cell with no slide type would join.
  for (const cell of notebook.widgets) {
    const kind = kindOf(cell);
    if (aside && !kind) {
      aside.cells.push(cell);
      continue;
    }
    if (kind === "slide" || kind === "subslide" || !slides.length) {
      slides.push({ cells: [], notes: [], exercises: [] });
    } else if (kind === "fragment") {
      const { cells, notes } = slides.at(-1);
      slides.push({ cells: [...cells], notes, exercises: [] });
    }
    const slide = slides.at(-1);
    if (kind !== "skip") slide[kind === "notes" ? "notes" : "cells"].push(cell);

    aside = null;
    const id = cell.model.getMetadata("lm_course")?.exercise;
    if (!id) continue;
    if (!exercises.has(id)) exercises.set(id, { cells: [], notes: [] });
    const exercise = exercises.get(id);
    const isNote = tagsOf(cell).includes("notes");
    exercise[isNote ? "notes" : "cells"].push(cell);
    if (cell.model.id === id) slide.exercises.push(exercise);
    if (kind === "skip" && !isNote) aside = exercise;
  }
  return slides;
}
