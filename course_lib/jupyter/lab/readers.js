// For screen readers. JupyterLab drops the alt text that an output's metadata holds, and does not
// announce a cell's result.
const VERDICT = "application/vnd.lm-course.verdict+json";

function describePictures(notebook) {
  for (const picture of notebook.node.querySelectorAll(".jp-RenderedImage img:not([alt])")) {
    const cell = notebook.widgets.find((each) => each.node.contains(picture));
    const area = cell?.outputArea;
    const place = area?.widgets.findIndex((output) => output.node.contains(picture)) ?? -1;
    const alt = place < 0 ? "" : area.model.get(place)?.metadata["image/png"]?.alt;
    // A plot that is drawn again loses its output's metadata, but not its cell's.
    picture.alt = alt || cell?.model.getMetadata("alt") || "A plot";
  }
}

export default function (app, panel) {
  const notebook = panel.content;
  const pictures = new MutationObserver(() => describePictures(notebook));
  pictures.observe(notebook.node, { childList: true, subtree: true });
  describePictures(notebook);

  const spoken = panel.node.appendChild(document.createElement("div"));
  Object.assign(spoken, { className: "course-spoken", role: "status" });
  spoken.style.cssText = "position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%)";
  panel.sessionContext.iopubMessage.connect((_, { content }) => {
    const verdict = content.data?.[VERDICT];
    const isNews = verdict && verdict.kind !== "question" && verdict.status !== "unattempted";
    if (isNews) spoken.textContent = content.data["text/plain"];
  });
  panel.disposed.connect(() => pictures.disconnect());
}
