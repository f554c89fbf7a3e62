// Gives pictures in the course's notebooks the dark look of its live figures (live/screen.css),
// and keeps an inline formula on one line.
// It is an extension because a notebook that has not been run can bring no styles of its own.
{
  const STYLE = `[data-jp-theme-light="false"] .course-notebook .jp-RenderedImage img {
    filter: invert(0.95) hue-rotate(180deg) brightness(1.35);
    border-radius: 4px;
  }
  .course-notebook mjx-container:not([display]) { display: inline-block; }`;

  function activate(app) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    async function mark(panel) {
      await panel.context?.ready;
      if (panel.model?.getMetadata?.("lm_course")) panel.addClass("course-notebook");
    }
    const markAll = () => Array.from(app.shell.widgets("main"), mark);
    app.shell.layoutModified?.connect(markAll);
    app.restored.then(markAll);
  }

  const plugin = { id: "lm-course-theme:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["lm-course-theme"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
