// What the web edition adds to JupyterLite.
import { keepBytes } from "./files.js";
import { watchKernel } from "./kernels.js";

export function activate(app) {
  keepBytes(app.serviceManager.contents);
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel) {
      watchKernel(panel);
    },
  });
}
