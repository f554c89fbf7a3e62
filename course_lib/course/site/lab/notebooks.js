// What a saved notebook keeps. With a server, jupyter/saving.py does this; a test compares the two.
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const VERDICT = "application/vnd.lm-course.verdict+json";
const FIELDS = ["version", "id", "kind", "status", "mistake", "answer"];

const outputs = (notebook) => notebook.cells.flatMap((cell) => cell.outputs ?? []);
const source = (cell) => [cell.source].flat().join("");
const identity = (entry) => JSON.stringify([...FIELDS, "seed"].map((name) => entry[name] ?? null));
const isAttempt = (entry) =>
  entry?.version === 1 && FIELDS.every((name) => name in entry) && entry.status !== "unattempted";

export function attemptsIn(notebook) {
  const shown = outputs(notebook).map((output) => output.data?.[VERDICT]);
  return [notebook.metadata.lm_course?.record ?? [], shown].flat().filter(isAttempt);
}

// The same for a notebook that has only been read or run as for its original.
export function workIn(notebook) {
  const marks = ({ metadata }) => [metadata.slideshow?.slide_type, metadata.tags];
  const cells = notebook.cells.map((cell) => [cell.cell_type, source(cell), marks(cell)]);
  const isLesson = notebook.metadata.lm_course?.edition === "student";
  return JSON.stringify([cells, isLesson && attemptsIn(notebook).map(identity)]);
}

export function keepStills(notebook) {
  for (const output of outputs(notebook)) {
    if (output.metadata?.lm_course_still) delete output.data[WIDGET_VIEW];
  }
}

// `earlier` is what the file held when it was opened, and `record` the text of the record of work.
export function keepHistory(notebook, earlier, record) {
  const stamp = notebook.metadata.lm_course;
  if (stamp?.edition !== "student") return;
  const code = notebook.cells.map(source).join("");
  const calls = code.matchAll(/cl\.(?:quiz|exercise|writing)\(["']([\w.]+)/g);
  const ids = new Set(Array.from(calls, (call) => call[1]));
  const history = new Map();
  for (const { code, ...entry } of [...earlier, ...record.split("\n").map(parse)].filter(isAttempt)) {
    if (entry.kind === "written") history.delete(identity(entry)); // Its last version counts.
    if (ids.has(entry.id) && !history.has(identity(entry))) history.set(identity(entry), entry);
  }
  if (history.size) stamp.record = [...history.values()];
}

function parse(line) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
