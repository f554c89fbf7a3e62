const PATIENCE_MS = 5000;
const megabytes = (bytes) => `${Math.ceil(bytes / 1e6).toLocaleString("en-GB")} MB`;

function render({ model, el }) {
  el.classList.add("course-upload", "tex2jax_ignore", "mathjax_ignore");
  el.style.cssText = "color: var(--jp-content-font-color1); line-height: 2";
  const add = (tag, parent = el) => parent.appendChild(document.createElement(tag));
  const label = Object.assign(add("label"), { textContent: "Upload a table: " });
  const input = Object.assign(add("input", label), { type: "file" });
  const status = Object.assign(add("div"), { role: "status" });
  const code = add("pre");
  code.style.cssText = "user-select: all; margin: 0; font-weight: bold; white-space: pre-wrap";
  let current, silence;

  function say(words, line = "") {
    clearTimeout(silence);
    status.textContent = words;
    code.textContent = line;
  }

  async function send({ file, upload }, start) {
    say(`Uploading ${file.name}: ${Math.floor((100 * start) / file.size)}%`);
    let piece;
    try {
      piece = await file.slice(start, start + model.get("piece_bytes")).arrayBuffer();
    } catch {
      return say(`${file.name} could not be read. Close it in any other program and try again.`);
    }
    if (upload !== current?.upload) return;
    silence = setTimeout(
      () => say("Waiting for Python. If no cell is running, run this one again and retry."),
      PATIENCE_MS,
    );
    model.send({ upload, name: file.name, size: file.size, start }, undefined, [piece]);
  }

  input.onchange = () => {
    const [file] = input.files;
    if (!file) return;
    // Or choosing the same file again, after correcting it, would do nothing.
    input.value = "";
    current = undefined;
    const limit = model.get("most_bytes");
    if (file.size > limit) {
      say(
        `${file.name} is ${megabytes(file.size)}, and the limit is ${megabytes(limit)}. ` +
          "Nothing was sent. Save only the rows and columns that you need, and upload that.",
      );
    } else if (file.size === 0) {
      say(`${file.name} is empty. Save it again, and upload that.`);
    } else {
      current = { file, upload: String(Math.random()) };
      send(current, 0);
    }
  };

  model.on("msg:custom", (reply) => {
    if (reply.upload !== current?.upload) return;
    if (reply.problem) say(`${current.file.name}: ${reply.problem}`);
    else if (reply.code) say("Saved. To read it, copy this line into the next cell:", reply.code);
    else send(current, reply.received);
  });
}

export default { render };
