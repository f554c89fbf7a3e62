// Tells each kernel which notebook it runs, and shows its start.
import { showStarts } from "./progress.js";

export function watchKernel({ sessionContext, context }) {
  function adopt() {
    const kernel = sessionContext.session?.kernel;
    if (!kernel) return;
    const execute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, disposeOnDone, metadata) =>
      execute(content, disposeOnDone, { ...metadata, notebook: context.path });
    showStarts(kernel);
  }
  sessionContext.kernelChanged.connect(adopt);
  adopt();
}
