// The HTML comes from the lesson's author, through an escaping Markdown renderer.
// Each explanation comes from the kernel, so that none is seen before the guess is recorded.
const PATIENCE_MS = 1500;
const NO_REPLY =
  "Waiting for Python, so nothing is recorded yet. If it has restarted, run this cell and choose again.";

function render({ model, el }) {
  el.classList.add("course-quiz");
  el.innerHTML = model.get("prompt");
  let waiting;
  const buttons = model.get("options").map((option, index) => {
    const button = el.appendChild(document.createElement("button"));
    button.innerHTML = option;
    button.onclick = () => {
      clearTimeout(waiting);
      if (model.get("reply").chosen === index) return explain();
      waiting = setTimeout(() => (why.textContent = NO_REPLY), PATIENCE_MS);
      model.send({ chosen: index });
    };
    return button;
  });
  const why = el.appendChild(document.createElement("div"));
  Object.assign(why, { className: "course-why", ariaLive: "polite" });

  function explain() {
    clearTimeout(waiting);
    const reply = model.get("reply");
    buttons.forEach((button, index) => {
      button.ariaPressed = String(index === reply.chosen);
      button.classList.toggle("course-first-guess", index === reply.first);
    });
    if (reply.why === undefined) return;
    buttons[reply.chosen].dataset.right = reply.right;
    why.innerHTML = reply.why;
  }
  model.on("change:reply", explain);
  explain();
}

export default { render };
