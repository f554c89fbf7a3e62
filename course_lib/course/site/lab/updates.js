// A student's copy hides the site's own, so this says when that has changed, and swaps on request.
import { backUp } from "../lm-course-theme/unsaved.js";
import { notify, reloadSaying } from "./notices.js";
import { saveAll } from "./saving.js";
import { course, isOwn, remembered } from "./site.js";

export const hasOriginal = (panel) => panel?.context?.path in course.revisions;

export async function offerNewer(contents, panel) {
  await panel.context.ready;
  const { path } = panel.context;
  const [ours, latest] = [panel.model.getMetadata("lm_course")?.revision, course.revisions[path]];
  if (!latest || !ours || ours === latest || remembered(`declined ${path}`) === latest) return;
  // A host may serve a lesson and the list of revisions from different builds for a while.
  if (!isOwn(panel.context.contentsModel)) return;
  const words = [
    `You are looking at your own copy of ${path}, which is as you left it.`,
    "If you take the new version, yours is kept beside it, and your answers still count. " +
      "You can also do that later, with File > Start This Lesson Afresh.",
  ];
  notify(`newer ${path}`, "This lesson has changed", words, {
    "Get the new version": () => startAfresh(contents, panel),
    "Keep mine": () => remembered(`declined ${path}`, latest),
  });
}

export async function startAfresh(contents, { context: { path } }) {
  await saveAll();
  const ours = await contents.get(path, { content: true });
  if (!isOwn(ours)) return notify("afresh", "This lesson is fresh", "You have not changed it.");
  const backup = await backUp(contents, path, ours.content);
  await contents.delete(path);
  reloadSaying("Here is a fresh copy", `Your work is kept as ${backup}.`);
}
