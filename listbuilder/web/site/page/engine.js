// Reaches the engine in a worker, and keeps the site for use offline. It takes the place of the local server's file.

import { word } from "./words.js";

const PAUSE = 2000; // The rest of the site is downloaded once the player has paused for this many milliseconds.

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
let current = null; // This is the request that is being answered.
let failure = null;
let pause = null;
let isUsed = false;
let isOutdated = false;
let hasAskedToPersist = false;

// A worker that is busy reads no messages, but it can see whether the URL of a blob still answers.
let carryOn = null;

/** Ends the search that is running. Its reply then comes with the best that it has found. */
export function stop() {
  URL.revokeObjectURL(carryOn);
  carryOn = null;
}

export function ask(request, onProgress) {
  carryOn ??= URL.createObjectURL(new Blob(["go on"]));
  clearTimeout(pause);
  isUsed ||= request.on !== undefined;
  return new Promise((resolve, reject) => {
    current = { resolve, reject, onProgress };
    if (failure) fail(failure);
    else worker.postMessage({ request: JSON.stringify(request), carryOn });
  });
}

function fail(cause) {
  failure = cause;
  current?.reject(new Error(word(cause)));
}

worker.onerror = () => fail("cannot-start");

worker.onmessage = ({ data }) => {
  if (data.failure) return fail(data.failure);
  if (data.loading) return current?.onProgress({ text: word("loading"), ...data.loading });
  if (data.progress) return current?.onProgress(data.progress);
  const reply = JSON.parse(data.reply);
  const trouble = data.trouble ?? (isOutdated && "outdated");
  if (trouble) reply.alert = word(trouble);
  reply.unsaved ||= data.isUnsaved;
  if (data.hasStored && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.(); // Otherwise a browser that is short of space may delete the lists.
  }
  pause = setTimeout(keepForOffline, PAUSE);
  current.resolve(reply);
};

// A browser has no service workers on a site without HTTPS. The site then works only online.
let isRegistered = false;
let isControlled = Boolean(navigator.serviceWorker?.controller);

function keepForOffline() {
  if (!isRegistered) navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  isRegistered = true;
}

navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (isControlled && !isUsed) location.reload();
  isOutdated ||= isControlled;
  isControlled = true;
});

// A page on the home screen may stay open for weeks, in which an event's rules may change.
document.addEventListener("visibilitychange", async () => {
  if (!document.hidden) (await navigator.serviceWorker?.getRegistration())?.update().catch(console.warn);
});
