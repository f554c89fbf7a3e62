// Runs a deck's code, and follows whether the kernel still holds its results.
import { tagsOf } from "./outline.js";

const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");

// slides/variables.py reads this, to know which cells lie above the one that runs.
function sendOrder(panel) {
  const ids = Array.from(panel.model?.cells ?? [], (cell) => cell.id);
  const code = `_deck_order = ${JSON.stringify(ids)}`;
  panel.sessionContext.session?.kernel?.requestExecute({ code, silent: true, stop_on_error: false });
}

export async function run(app, panel, setState) {
  setState("running");
  for (const cell of codeCells(panel)) {
    cell.model.clearExecution(); // An earlier class's verdicts must not show while Python starts.
    // Without this tag, a cell that fails would cancel all those after it.
    const tags = tagsOf(cell);
    if (!tags.includes("raises-exception")) {
      cell.model.setMetadata("tags", [...tags, "raises-exception"]);
    }
  }
  const session = panel.sessionContext;
  await session.ready;
  await session.session?.kernel?.info;
  sendOrder(panel);
  panel.model.cells.changed.connect(() => sendOrder(panel));
  await app.commands.execute("notebook:run-all-cells");
  setState("ready");
  followRestarts(panel, setState);
}

function followRestarts(panel, setState) {
  let lost = new Set(); // The cells that have not run since Python restarted.
  let knowsOrder = true;
  function onCellChange(model, { name, newValue }) {
    if (name === "executionCount" && newValue && lost.delete(model)) tell();
  }
  function tell() {
    const isLost = ({ model }) => lost.has(model) && model.sharedModel.getSource().trim();
    setState(codeCells(panel).some(isLost) ? "stopped" : "ready");
  }
  panel.sessionContext.statusChanged.connect((_, status) => {
    if (status.endsWith("restarting")) {
      lost = new Set(codeCells(panel).map((cell) => cell.model));
      for (const model of lost) model.stateChanged.connect(onCellChange);
      knowsOrder = false;
      tell();
    } else if (status === "idle" && !knowsOrder) {
      knowsOrder = true;
      sendOrder(panel);
    }
  });
}
