// What JupyterLab asks of a prebuilt extension. It imports nothing from JupyterLab, so needs no build.
{
  const here = document.currentScript.src;
  (window._JUPYTERLAB ??= {}).presenter = {
    init() {},
    async get() {
      const { activate } = await import(new URL("presenter.js", here));
      const plugin = { id: "presenter:plugin", autoStart: true, activate };
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
