// Files as bytes. JupyterLite would decode a table as UTF-8 whatever it is, and parse the record
// of work as JSON, so everything but a notebook is kept as base64.
import { HOME, isOwn } from "./site.js";

export function toBase64(bytes) {
  const pieces = [];
  for (let at = 0; at < bytes.length; at += 8192) {
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  }
  return btoa(pieces.join(""));
}

export function bytesOf({ content, format }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

export const textOf = (file) => new TextDecoder().decode(bytesOf(file));

async function fetchBytes(file) {
  const path = file.path.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(`${HOME}files/${path}`);
  if (!response.ok) throw new Error(`${file.path} could not be downloaded.`);
  const content = toBase64(new Uint8Array(await response.arrayBuffer()));
  return { ...file, format: "base64", content };
}

export function keepBytes(contents) {
  const [get, save, newUntitled] = ["get", "save", "newUntitled"].map((name) =>
    contents[name].bind(contents),
  );
  contents.get = async (path, options) => {
    let file = await get(path, { ...options, content: false });
    if (options?.content) {
      const isSiteData = file.type === "file" && !isOwn(file);
      file = isSiteData ? await fetchBytes(file) : await get(path, options);
    }
    const wanted = options?.type === "notebook" ? "json" : options?.format;
    if (file.format !== "base64" || !options?.content || !["text", "json"].includes(wanted)) {
      return file;
    }
    const content = wanted === "json" ? JSON.parse(textOf(file)) : textOf(file);
    return { ...file, content, format: wanted };
  };
  contents.save = (path, { name, ...file } = {}) => {
    // JupyterLite chooses how to decode an upload by its name.
    const isDecoded = file.format !== "base64" || path.endsWith(".ipynb");
    return save(path, name && isDecoded ? { name, ...file } : file);
  };
  contents.newUntitled = async (options) => {
    const file = await newUntitled(options);
    if (file.type !== "file") return file;
    return save(file.path, { type: "file", format: "base64", content: "" });
  };
}

// Every file that is kept in this browser, with its content.
export async function ownFiles(contents, folder = "") {
  const found = [];
  for (const entry of (await contents.get(folder, { content: true })).content) {
    if (entry.type === "directory") found.push(...(await ownFiles(contents, entry.path)));
    else if (isOwn(entry)) found.push(await contents.get(entry.path, { content: true }));
  }
  return found;
}
