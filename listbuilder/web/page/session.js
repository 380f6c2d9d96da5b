// Sends one request at a time to the engine, and shows each reply.

import { draw, handlerOf } from "./dom.js";
import { ask, stop } from "./engine.js";
import { download } from "./files.js";
import { speak, word } from "./words.js";

export const wide = matchMedia("(min-width: 1000px)");

const [app, alertBox, progressBox] = ["app", "alert", "progress"].map((id) => document.getElementById(id));
const stopButton = progressBox.querySelector("button");
const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
const waiting = [];
let shown = {}; // This is the latest reply.
let isRunning = false;
let lastUsed = null;
let afterGoingBack = null;

/** Asks for the screen again, or for another `route`. */
export function refresh(fields = {}) {
  lastUsed = null;
  waiting.push(() => fields);
  run();
}

/** Tells the engine that an element was used. Its handler is looked up last, as a reply may be on its way. */
export function use(element, fields = {}) {
  const request = async () => {
    const known = await (typeof fields === "function" ? fields() : fields);
    // The first of two quick taps may have opened a dialog.
    const isInFront = (app.querySelector("dialog") ?? app).contains(element);
    return isInFront && handlerOf(element) !== undefined ? { ...known, on: handlerOf(element) } : null;
  };
  lastUsed = element.matches("button") ? element : null;
  waiting.push(request);
  run();
}

async function run() {
  if (isRunning) return;
  isRunning = true;
  document.body.ariaBusy = "true";
  while (waiting.length || shown.more) {
    const next = waiting.shift();
    const slow = next && setTimeout(showProgress, 400, { text: word(shown.drawing ? "working" : "loading") });
    try {
      const fields = next ? await next() : { idle: true };
      if (fields) await exchange(fields, (progress) => (clearTimeout(slow), showProgress(progress)));
    } catch (error) {
      shown.more = false;
      showAlert(error.message);
    }
    clearTimeout(slow);
    progressBox.remove();
  }
  document.body.ariaBusy = "false";
  isRunning = false;
}

async function exchange(fields, onProgress) {
  const route = location.hash;
  const facts = { tab, route, address: location.href.split("#")[0], languages: navigator.languages };
  const reply = await ask({ ...facts, wide: wide.matches, drawing: shown.drawing, ...fields }, onProgress);
  if (reply.alert || !fields.idle) showAlert(reply.alert);
  if (!reply.nodes) return void (shown.more = false);
  const hadDialog = app.querySelector("dialog");
  const focused = document.activeElement;
  const opener = hadDialog ? shown.opener : focused === document.body ? null : focused;
  shown = { ...reply, opener };
  speak(reply.language);
  document.title = reply.title;
  document.documentElement.dataset.theme = reply.theme;
  document.documentElement.style.setProperty("--game", reply.colour);
  document.querySelector("meta[name=theme-color]").content = reply.colour;
  draw(app, reply.nodes, lastUsed);
  if (!focused.isConnected && !app.querySelector("dialog")) {
    (opener?.isConnected ? opener : app.querySelector(".scroll"))?.focus({ preventScroll: true });
  }
  if (reply.download) download(reply.download);
  if (route === location.hash) await follow(reply); // Otherwise the player has gone back meanwhile.
}

/** Puts the reply's route into the history. Going to the route before is going back, so that no loops build up. */
async function follow({ route, replaces }) {
  const earlier = history.state?.earlier ?? [];
  if (route === location.hash) return;
  if (earlier.includes(route)) {
    await new Promise((resolve) => {
      afterGoingBack = resolve;
      setTimeout(resolve, 3000); // The browser may have forgotten that step; a busy one is only slow.
      history.go(earlier.lastIndexOf(route) - earlier.length);
    });
    afterGoingBack = null;
    history.replaceState(history.state, "", route);
  } else if (replaces) {
    history.replaceState(history.state, "", route);
  } else {
    history.pushState({ earlier: [...earlier, location.hash] }, "", route);
  }
}

function showProgress({ text = word("working"), done, total, canStop }) {
  progressBox.querySelector("span").textContent = text;
  const bar = progressBox.querySelector("progress");
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  Object.assign(stopButton, { hidden: !canStop, textContent: word("stop") });
  if (progressBox.matches(":popover-open")) return;
  (app.querySelector("dialog") ?? document.body).append(progressBox); // Nothing outside an open dialog takes a tap.
  progressBox.showPopover();
}

function showAlert(text) {
  alertBox.hidden = !text;
  alertBox.textContent = text ?? "";
  const dialog = app.querySelector("dialog");
  if (dialog) dialog.dataset.alert = text ?? ""; // A dialog would hide the banner.
}

stopButton.addEventListener("click", stop);
addEventListener("popstate", () => (afterGoingBack ? afterGoingBack() : refresh()));
addEventListener("beforeunload", (event) => shown.unsaved && event.preventDefault());
