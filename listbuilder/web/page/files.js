// Carries files between the player and the engine, which gives and takes them as base64.

import { word } from "./words.js";

/** Reads picked files, each of which may have a `path`. */
export async function readFiles(files, mostBytes) {
  if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) throw new Error(word("too-large"));
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      const name = file.path || file.webkitRelativePath || file.name;
      reader.onload = () => resolve({ name, content: reader.result.split(";base64,")[1] ?? "" });
      reader.onerror = () => reject(new Error(word("unreadable")));
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(read));
}

/** Returns the files of a drop, with those within any dropped folder. */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => (item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : item.getAsFile()));
  return (await Promise.all(found)).flat();
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [Object.assign(file, { path: entry.fullPath.slice(1) })];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
}

export function download({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
