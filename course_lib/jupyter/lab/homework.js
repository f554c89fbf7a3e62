// Copies each recorded homework answer from its output into the notebook's metadata, where
// clearing the outputs or a failed Run All cannot reach it. The web edition has no server to do so.
const TYPE = "application/vnd.lm-course.homework+json";

export default function keepAnswers(app, { model }) {
  if (model.getMetadata("lm_course").edition !== "homework") return;
  const slot = (entry) => JSON.stringify([entry.homework, entry.student, entry.number]);
  function copy() {
    const stamp = model.getMetadata("lm_course");
    const kept = new Map((stamp.answers ?? []).map((entry) => [slot(entry), entry]));
    let hasNews = false;
    for (const { outputs } of model.cells) {
      for (let place = 0; place < (outputs?.length ?? 0); place++) {
        for (const entry of outputs.get(place).data[TYPE]?.answers ?? []) {
          if (kept.get(slot(entry))?.at >= entry.at) continue;
          kept.set(slot(entry), entry);
          hasNews = true;
        }
      }
    }
    if (hasNews) model.setMetadata("lm_course", { ...stamp, answers: [...kept.values()] });
  }
  model.contentChanged.connect(copy);
  copy();
}
