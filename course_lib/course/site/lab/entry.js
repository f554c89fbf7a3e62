// What JupyterLab asks of a prebuilt extension. It imports nothing from JupyterLab, so needs no build.
{
  const here = document.currentScript.src;
  (window._JUPYTERLAB ??= {})["lm-course-web"] = {
    init() {},
    async get() {
      const { activate } = await import(new URL("web.js", here));
      const plugin = { id: "lm-course-web:plugin", autoStart: true, activate };
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
