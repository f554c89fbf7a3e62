// The HTML comes from the lesson's author, through an escaping Markdown renderer.
function render({ model, el }) {
  el.classList.add("course-quiz");
  el.innerHTML = model.get("prompt");
  const options = model.get("options");
  const buttons = options.map((option, index) => {
    const button = el.appendChild(document.createElement("button"));
    button.innerHTML = option.text;
    button.onclick = () => {
      model.set("chosen", index);
      model.save_changes();
    };
    return button;
  });
  const why = el.appendChild(document.createElement("div"));
  Object.assign(why, { className: "course-why", ariaLive: "polite" });

  function explain() {
    const chosen = model.get("chosen");
    buttons.forEach((button, index) => (button.ariaPressed = String(index === chosen)));
    if (chosen < 0) return;
    buttons[chosen].dataset.right = options[chosen].right;
    why.innerHTML = options[chosen].why;
  }
  model.on("change:chosen", explain);
  explain();
}

export default { render };
