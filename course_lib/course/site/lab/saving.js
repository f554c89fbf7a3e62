// Saves work as it is done, and never over another tab's.
import { backUp } from "../lm-course-theme/unsaved.js";
import { textOf } from "./files.js";
import { attemptsIn, keepHistory, keepStills, workIn } from "./notebooks.js";
import { isOwn } from "./site.js";

const SAVE_AFTER_MS = 700;
const RECORD = "my-record.jsonl";
const LOCAL_KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

const opened = new Map(); // By path: what this tab last knew of each notebook.
const contexts = new Set();

export function prepareSaves(contents, onWork) {
  const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
  contents.get = async (path, options) => {
    const file = await get(path, options);
    if (options?.type === "notebook" && file.content?.cells) {
      const [work, attempts] = [workIn(file.content), attemptsIn(file.content)];
      opened.set(path, { saved: file.last_modified, work, attempts });
    }
    return file;
  };
  contents.save = async (path, file) => {
    if (file?.type !== "notebook" || !file.content?.cells) return save(path, file);
    const [known, stored] = [opened.get(path), await get(path).catch(() => null)];
    const content = structuredClone(file.content);
    // With no work in it, a copy would only hide the lesson's later versions.
    if (stored && !isOwn(stored) && workIn(content) === known?.work) return stored;
    if (stored && isOwn(stored) && known && stored.last_modified !== known.saved) {
      await backUp(contents, path, (await get(path, { content: true })).content);
    }
    const record = await get(path.replace(/[^/]*$/, RECORD), { content: true }).catch(() => null);
    keepStills(content);
    keepHistory(content, known?.attempts ?? attemptsIn(content), record ? textOf(record) : "");
    content.metadata.kernelspec = LOCAL_KERNEL;
    const saved = await save(path, { ...file, content });
    if (known) known.saved = saved.last_modified;
    if (content.metadata.lm_course?.edition !== "slides") onWork();
    return saved;
  };
}

export function saveAsItChanges({ context }) {
  if (contexts.has(context)) return;
  contexts.add(context);
  context.disposed.connect(() => contexts.delete(context));
  let [changes, isWaiting] = [0, false];
  async function saveSoon() {
    changes++;
    if (isWaiting) return;
    isWaiting = true;
    // A save clears `dirty` when it ends, even if more was typed meanwhile.
    for (let saved; saved !== changes && !context.isDisposed; ) {
      await new Promise((resolve) => setTimeout(resolve, SAVE_AFTER_MS));
      if (saved === undefined && !context.model.dirty) break;
      saved = changes;
      if (!context.isDisposed) await context.save().catch(() => (saved = changes));
    }
    isWaiting = false;
  }
  context.ready.then(() => context.model.contentChanged.connect(saveSoon));
}

export const unsaved = () => [...contexts].filter((context) => context.model.dirty);
export const saveAll = () => Promise.all(unsaved().map((context) => context.save()));

// A tab that was left open takes up what was done in another.
export async function catchUp(contents) {
  for (const context of contexts) {
    const stored = await contents.get(context.path).catch(() => null);
    const isBehind = stored && stored.last_modified !== opened.get(context.path)?.saved;
    if (isBehind && opened.has(context.path) && !context.model.dirty) await context.revert();
  }
}
