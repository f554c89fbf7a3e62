// Shows how far Python has loaded, and any library that a cell is waiting for.
import { add, dismiss, notify } from "./notices.js";
import { SHELF, course } from "./site.js";

const { first, sizes } = course.python;
const received = {};
const starting = new Set();
const fetching = new Set();
const sum = (names, of) => names.reduce((total, name) => total + (of[name] ?? 0), 0);
const megabytes = (bytes) => Math.ceil(bytes / 1e6);
let card = null;

function show() {
  const names = starting.size ? first : [...fetching];
  if (!names.length) return (card = null), dismiss("progress");
  if (!card) add((card = notify("progress", "", "", {})), "progress", { ariaLabel: "Loading" });
  const [title, words, bar] = card.children;
  const [done, total] = [sum(names, received), sum(names, sizes)];
  const isDownloading = done > 0 && done < total;
  const library = names[0].split("-")[0];
  title.textContent = starting.size ? "Starting Python" : `Fetching ${library}`;
  words.ariaLive = "off";
  words.textContent = isDownloading
    ? `${megabytes(done)} of ${megabytes(total)} MB, downloaded only once.`
    : "This can take half a minute.";
  if (starting.size) words.textContent += " You can read on meanwhile.";
  if (isDownloading) bar.value = done / total;
  else bar.removeAttribute("value");
}

new BroadcastChannel(SHELF).onmessage = ({ data: { name, bytes, isDone, hasFailed } }) => {
  received[name] = isDone ? sizes[name] : bytes;
  if (isDone || hasFailed) fetching.delete(name);
  else if (!first.includes(name)) fetching.add(name);
  if (hasFailed && starting.size) {
    starting.clear();
    const words = "Part of it could not be downloaded. Check your connection. Your work is kept.";
    notify("failed", "Python could not start", words, { "Try again": () => location.reload() });
  }
  show();
};

export function showStarts(kernel) {
  function update() {
    const hasStarted = kernel.isDisposed || ["busy", "idle", "dead"].includes(kernel.status);
    if (hasStarted !== starting.has(kernel)) return;
    starting[hasStarted ? "delete" : "add"](kernel);
    show();
  }
  kernel.statusChanged.connect(update);
  kernel.disposed.connect(update);
  update();
}
