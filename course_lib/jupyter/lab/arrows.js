// JupyterLab 4.4 takes a slider's or a menu's arrow keys, to move between cells. It leaves a key
// alone if the control has this attribute, which it has for no other key, so Shift+Enter still works.
const CONTROLS = ".course-notebook .jp-OutputArea :is([role=slider], select)";

addEventListener(
  "keydown",
  ({ target, key }) => {
    if (target.matches?.(CONTROLS)) {
      target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
    }
  },
  { capture: true },
);

export default () => {};
