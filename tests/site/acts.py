"""What a student does in the page, as scripts that any browser's driver can run."""

import re

NOTEBOOK = "jupyterapp.shell.currentWidget"
SAVED = f"!{NOTEBOOK}.model.dirty"
CELLS = f"{NOTEBOOK}.model.toJSON().cells"
RUN_ALL = "jupyterapp.commands.execute('notebook:run-all-cells')"
# Types into the cell with this id, or into a new last one, and runs it.
RUN_CELL = f"""async ([id, code]) => {{
  const {{ content, model }} = {NOTEBOOK};
  if (!id) model.sharedModel.addCell({{ cell_type: "code", metadata: {{ trusted: true }} }});
  const index = id ? [...model.cells].findIndex((cell) => cell.id === id) : model.cells.length - 1;
  content.deselectAll();
  content.activeCellIndex = index;
  model.cells.get(index).sharedModel.setSource(code);
  await content.scrollToItem(index, "start");
  await jupyterapp.commands.execute("notebook:run-cell");
  return model.cells.get(index).toJSON().outputs;
}}"""
# Runs code in the notebook's kernel, and leaves no cell behind.
EXECUTE = f"""async (code) => {{
  const future = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{ code }});
  const outputs = [];
  future.onIOPub = ({{ header, content }}) =>
    void outputs.push({{ output_type: header.msg_type, ...content }});
  await future.done;
  return outputs;
}}"""
IS_AT_ITS_TOP = "(slider) => +slider.ariaValueNow >= +slider.ariaValueMax"
SHOW = f"""(words) => {{
  const {{ content, model }} = {NOTEBOOK};
  const has = (cell) => cell.type === "code" && cell.sharedModel.getSource().includes(words);
  return content.scrollToItem([...model.cells].findIndex(has), "start");
}}"""


def faults(outputs):
    """Errors, and warnings in red."""
    shown = [out.get("traceback") or [out["text"]] for out in outputs if is_fault(out)]
    return [re.sub(r"\x1b\[[\d;]*m", "", "\n".join(lines))[-1800:] for lines in shown]


def is_fault(output):
    return output["output_type"] == "error" or output.get("name") == "stderr"


def outputs_of(cells):
    return [output for cell in cells for output in cell.get("outputs", ())]


def printed(page, code):
    outputs = page.evaluate(EXECUTE, code)
    assert not faults(outputs), faults(outputs)[0]
    return "".join(output.get("text", "") for output in outputs).strip()
