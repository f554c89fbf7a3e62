// Work leaves the browser as one zip, and comes back from one.
import { bytesOf, ownFiles, textOf, toBase64 } from "./files.js";
import { dismiss, notify, reloadSaying } from "./notices.js";
import { saveAll, unsaved } from "./saving.js";
import { remembered } from "./site.js";
import { zip } from "./zip.js";

const FOLDER = "my-course";
const REMIND_AFTER_MS = 5 * 24 * 3600 * 1000;

export async function download({ contents }) {
  // What cannot be saved, as when the disk is full, goes into the zip as it stands on the page.
  const onPage = (await saveAll().then(() => [], unsaved)).map(({ path, model }) => ({
    path,
    format: "json",
    content: model.toJSON(),
    last_modified: Date.now(),
  }));
  const byPath = new Map([...(await ownFiles(contents)), ...onPage].map((file) => [file.path, file]));
  const files = Array.from(byPath.values(), (file) => ({
    path: `${FOLDER}/${file.path}`,
    bytes: bytesOf(file),
    saved: new Date(file.last_modified),
  }));
  if (!files.length) {
    const words = "Your work is kept from your first answer on. This browser has none so far.";
    return notify("transfer", "Nothing to download yet", words);
  }
  const href = URL.createObjectURL(zip(files));
  Object.assign(document.createElement("a"), { href, download: `${FOLDER}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  remembered("reminded", Date.now());
  dismiss("reminder");
}

// When there is first something to lose, and again after some days with no download.
export function remind(services) {
  if (Date.now() - remembered("reminded") < REMIND_AFTER_MS) return;
  remembered("reminded", Date.now());
  navigator.storage?.persist?.();
  const words = [
    "It is saved as you go, but nowhere else. Clearing your browsing data, closing a private " +
      "window or logging out of a shared computer can erase it.",
    "Download it when you stop. That one zip is your backup, and what you hand in.",
  ];
  const choices = { OK: null, "Download it now": () => download(services) };
  notify("reminder", "Your work lives in this browser", words, choices);
}

export function chooseZip(services) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".zip" });
  input.onchange = () =>
    restore(services, input.files[0]).catch(({ message }) =>
      notify("transfer", "Your work was not restored", message),
    );
  input.click();
}

async function restore({ contents, kernels }, chosen) {
  notify("transfer", "Restoring your work", "This can take half a minute.", {});
  const request = { name: chosen.name, zip: toBase64(new Uint8Array(await chosen.arrayBuffer())) };
  const kernel = await kernels.startNew({ name: "python" });
  await kernel.info;
  await saveAll();
  request.files = {};
  for (const file of await ownFiles(contents)) {
    const saved = Date.parse(file.last_modified) / 1000;
    request.files[file.path] = { content: toBase64(bytesOf(file)), saved };
  }
  const { problem, told, files } = await ask(kernel, request).finally(() => kernel.shutdown());
  if (problem) throw new Error(problem);
  // Backups first, so that an interruption loses nothing.
  const isBackup = (path) => !(path in request.files);
  for (const path of Object.keys(files).sort((a, b) => isBackup(b) - isBackup(a))) {
    await write(contents, path, files[path]);
  }
  navigator.storage?.persist?.();
  reloadSaying("Your work is restored", told);
}

async function ask(kernel, request) {
  const encoded = toBase64(new TextEncoder().encode(JSON.stringify(request)));
  const code = `from course_lib.course.site.kernel.restoring import reply\nprint(reply("${encoded}"))`;
  const future = kernel.requestExecute({ code });
  let printed = "";
  future.onIOPub = ({ content }) => void (printed += content.name === "stdout" ? content.text : "");
  const { content } = await future.done;
  return content.status === "ok" ? JSON.parse(printed) : { problem: content.evalue };
}

async function write(contents, path, content) {
  const folders = path.split("/").slice(0, -1);
  for (let depth = 1; depth <= folders.length; depth++) {
    const folder = folders.slice(0, depth).join("/");
    await contents.get(folder).catch(async () => {
      await contents.rename((await contents.newUntitled({ type: "directory" })).path, folder);
    });
  }
  let file = { type: "file", format: "base64", content };
  try {
    if (path.endsWith(".ipynb")) {
      file = { type: "notebook", format: "json", content: JSON.parse(textOf(file)) };
    }
  } catch {} // A damaged notebook is kept as it came.
  await contents.save(path, file);
}
