// What the web edition adds to JupyterLite.
import { keepBytes } from "./files.js";
import { watchKernel } from "./kernels.js";
import { add, notify } from "./notices.js";
import { catchUp, prepareSaves, saveAll, saveAsItChanges } from "./saving.js";
import { HOME, hasWorker } from "./site.js";
import { chooseZip, download, remind } from "./transfer.js";
import { hasOriginal, offerNewer, startAfresh } from "./updates.js";

const NARROW = 900;

export function activate(app) {
  const { contents } = app.serviceManager;
  keepBytes(contents);
  prepareSaves(contents, () => remind(app.serviceManager));
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel) {
      watchKernel(panel);
      saveAsItChanges(panel);
      offerNewer(contents, panel);
    },
  });
  document.addEventListener("visibilitychange", () => (document.hidden ? saveAll() : null));
  addEventListener("focus", () => catchUp(contents));
  addCommands(app);
  if (innerWidth < NARROW) keepListShut(app);
  addBar(app);
  followInAddress(app);
  if (!hasWorker) {
    const words =
      "Lessons run and are saved, but Python cannot read your files or keep your record, and it " +
      "is downloaded afresh each time. Use an ordinary window, and an address that starts with https.";
    notify("limited", "This window limits the course", words);
  }
}

function addCommands({ commands, serviceManager, shell }) {
  commands.addCommand("course:download", {
    label: "Download My Work",
    execute: () => download(serviceManager),
  });
  commands.addCommand("course:restore", {
    label: "Restore My Work…",
    execute: () => chooseZip(serviceManager),
  });
  commands.addCommand("course:afresh", {
    label: "Start This Lesson Afresh",
    isEnabled: () => hasOriginal(shell.currentWidget),
    execute: () => startAfresh(serviceManager.contents, shell.currentWidget),
  });
}

function addBar({ commands }) {
  const bar = add(document.body, "nav", { className: "course-bar" });
  const button = (className, textContent, title) =>
    add(bar, "button", { className, textContent, title }).addEventListener("click", () =>
      commands.execute(className.replace("-", ":")),
    );
  add(bar, "a", { textContent: "Course home", href: new URL("../index.html", HOME) });
  button("course-restore", "Restore…", "Bring in a zip of your work. Nothing here is overwritten.");
  button("course-download", "Download my work", "Your work lives in this browser. Keep a copy.");
}

// JupyterLite shows a linked file in its list, which would fill a small screen.
function keepListShut({ commands, restored, shell }) {
  const shut = () => shell.collapseLeft();
  restored.then(shut);
  commands.commandExecuted.connect((_, { id, result }) => {
    if (id === "docmanager:show-in-file-browser") result.finally(shut);
  });
}

// So that a reload or a bookmark comes back to the same lesson.
function followInAddress({ shell }) {
  function follow() {
    const path = shell.currentWidget?.context?.path;
    if (path) history.replaceState(null, "", `?path=${encodeURIComponent(path)}`);
  }
  // JupyterLite's one use of this takes the path out of the address, and spoils the Back button.
  history.pushState = follow;
  shell.currentChanged.connect(follow);
  shell.currentPathChanged.connect(follow);
}
