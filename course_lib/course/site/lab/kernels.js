// Tells each kernel which notebook it runs, and shows its start.
import { showUntilReady } from "./progress.js";

export function watchKernel({ sessionContext, context }) {
  function adopt() {
    const kernel = sessionContext.session?.kernel;
    if (!kernel) return;
    const execute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, disposeOnDone, metadata) =>
      execute(content, disposeOnDone, { ...metadata, notebook: context.path });
    showUntilReady(kernel);
    let isRestarting = false;
    kernel.statusChanged.connect((_, status) => (isRestarting ||= status.endsWith("restarting")));
    kernel.connectionStatusChanged.connect((_, status) => {
      if (isRestarting && status === "connected") showUntilReady(kernel), (isRestarting = false);
    });
  }
  sessionContext.kernelChanged.connect(adopt);
  adopt();
}
