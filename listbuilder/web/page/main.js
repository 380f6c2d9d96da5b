// Turns what the player does into requests. Python decides what each of them means.

import { handlerOf } from "./dom.js";
import { droppedFiles, readFiles } from "./files.js";
import { refresh, use, wide } from "./session.js";
import { word } from "./words.js";

const listen = (type, listener) => document.addEventListener(type, listener, true);
const valuesOf = (form) => ({ values: Object.fromEntries(new FormData(form)) });
const front = () => document.querySelector("dialog") ?? document;
const closeDialog = () => use(front().querySelector("[data-closes]"));

function useFiles(input, files) {
  use(input, async () => ({ files: await readFiles(await files, Number(input.dataset.most)) }));
}

async function copy(button) {
  await navigator.clipboard.writeText(button.dataset.copies);
  button.dataset.done = word("copied");
  setTimeout(() => delete button.dataset.done, 2000);
}

let pressed = null;
listen("pointerdown", (event) => (pressed = event.target));

listen("click", (event) => {
  const control = event.target.closest("a, button");
  if (event.target.matches("dialog") && pressed === event.target) closeDialog(); // This is a tap on the backdrop.
  if (!control || event.ctrlKey || event.metaKey) return;
  if (control.matches("a[href^='#']")) {
    event.preventDefault();
    refresh({ route: control.getAttribute("href"), replaces: control.matches("dialog a, [data-replaces]") });
  } else if (control.dataset.copies) {
    copy(control);
  } else if (control.dataset.fills) {
    control.form.elements[control.dataset.fills].value = control.textContent;
  } else if (handlerOf(control) !== undefined) {
    use(control);
  }
});

listen("submit", (event) => {
  event.preventDefault();
  use(event.target, valuesOf(event.target));
  const search = event.target.querySelector("[type=search]");
  if (wide.matches) search?.select(); // The next letters start another search.
  else search?.blur();
});

listen("input", ({ target }) => {
  if (target.type !== "search" || target.isWaiting) return;
  target.isWaiting = true; // Letters that are typed during one search share the next.
  use(target, () => ((target.isWaiting = false), valuesOf(target.form)));
});

listen("change", ({ target }) => {
  if (target.type === "file" && target.files.length) {
    useFiles(target, [...target.files]);
    target.value = "";
  } else if (target.form?.matches("[data-live]")) {
    use(target.form, valuesOf(target.form));
  }
});

listen("cancel", (event) => {
  if (!event.target.matches("dialog")) return;
  event.preventDefault();
  closeDialog();
});

listen("close", ({ target }) => target.isConnected && closeDialog()); // A second Escape cannot be prevented.

listen("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());

listen("drop", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  const input = front().querySelector("input[data-takes-drops]");
  if (input) useFiles(input, droppedFiles(event.dataTransfer));
});

listen("keydown", (event) => {
  if (event.target.matches("input, textarea, select") || event.altKey) return;
  const held = event.ctrlKey || event.metaKey ? (event.shiftKey ? "control+shift+" : "control+") : "";
  const isPressed = (keys) => keys.toLowerCase() === held + event.key.toLowerCase();
  const controls = [...front().querySelectorAll("[aria-keyshortcuts]")];
  const control = controls.find((each) => each.getAttribute("aria-keyshortcuts").split(" ").some(isPressed));
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

listen("visibilitychange", () => document.hidden || refresh({ idle: true })); // Another tab may have made changes.
addEventListener("focus", () => refresh({ idle: true }));
wide.addEventListener("change", () => refresh());

document.getElementById("purpose").textContent = word("purpose");
refresh();
