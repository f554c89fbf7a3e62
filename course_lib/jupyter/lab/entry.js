// What JupyterLab asks of a prebuilt extension. It imports nothing from JupyterLab, so needs no build.
{
  const here = document.currentScript.src;
  const PARTS = ["theme.js", "unsaved.js", "readers.js", "homework.js", "arrows.js"];

  // Gives each part every notebook of the course, once, as it opens.
  function watch(app, parts) {
    const seen = new WeakSet();
    async function offer(panel) {
      await panel.context?.ready;
      if (seen.has(panel) || !panel.model?.getMetadata?.("lm_course")) return;
      seen.add(panel);
      for (const part of parts) part.default(app, panel);
    }
    const offerAll = () => Array.from(app.shell.widgets("main"), offer);
    app.shell.layoutModified?.connect(offerAll);
    app.restored.then(offerAll);
  }

  (window._JUPYTERLAB ??= {})["lm-course-theme"] = {
    init() {},
    async get() {
      const parts = await Promise.all(PARTS.map((name) => import(new URL(name, here))));
      const activate = (app) => watch(app, parts);
      const plugin = { id: "lm-course-theme:plugin", autoStart: true, activate };
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
