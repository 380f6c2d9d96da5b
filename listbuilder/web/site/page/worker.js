// Runs the engine in Pyodide, off the page's own thread, and answers one request at a time.

import { Mirror } from "./mirror.js";
import { createPyodideModule, loadPyodide, parts } from "./parts.js";

const PLAYER = "/player";
const networkFetch = fetch;
let received = 0;

/** Downloads and unpacks one of the parts that every visit needs. */
async function download(name) {
  const response = await networkFetch(parts.early[name]);
  if (!response.ok) throw new TypeError(`${response.url}: ${response.status}`);
  const counting = new TransformStream({
    transform(chunk, stream) {
      const before = Math.floor((50 * received) / parts.bytes);
      received += chunk.length;
      const done = Math.floor((50 * received) / parts.bytes);
      if (done > before) postMessage({ loading: { done, total: 60 } }); // The last sixth stands for starting Python.
      stream.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip")).pipeThrough(counting);
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** Downloads while Python runs, as Python cannot wait for a promise. It returns nothing if that fails. */
function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch (error) {
    console.warn(error);
  }
  return request.status === 200 ? request.response : undefined;
}

/** Writes out a bundle: a line of JSON with each file's path and size, and then their contents. */
function unpack(FS, bundle) {
  let start = bundle.indexOf(10) + 1;
  const files = JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)));
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(folder);
  for (const [path, size] of files) FS.writeFile(path, bundle.subarray(start, (start += size)), { canOwn: true });
}

async function start() {
  const downloadAll = (...names) =>
    Promise.all(names.map(download)).catch((error) => {
      throw Object.assign(error, { failure: "not-downloaded" });
    });
  const runtime = downloadAll("wasm", "stdlib");
  const bundles = downloadAll("libraries", "listbuilder", "club"); // These may arrive while Python starts.
  const [wasm, stdlib] = await Promise.race([runtime, bundles.then(() => runtime)]); // Either may fail first.
  // Pyodide fetches two files by fixed names. It gets them from here, and can reach nothing else.
  const own = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib };
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(own[String(url).split("/").pop()], { headers });
  const indexURL = new URL("engine/", location).href;
  const env = { LISTBUILDER_DATA: PLAYER, PYDANTIC_DISABLE_PLUGINS: "__all__", PYTHONDONTWRITEBYTECODE: "1" };
  const settings = { indexURL, packageBaseUrl: indexURL, lockFileContents: parts.lock, createPyodideModule, env };
  const pyodide = await loadPyodide(settings);
  self.fetch = networkFetch;
  for (const bundle of await bundles) unpack(pyodide.FS, bundle);
  pyodide.pyimport("gc").set_threshold(30_000); // Collecting as often as Python would slows the start by a tenth.
  const python = pyodide.pyimport("listbuilder.web.site.in_browser");
  python.import_late(JSON.stringify(parts.late), downloadNow);
  const clubFolders = parts.clubFolders.map((name) => `${PLAYER}/catalogs/${name}`);
  return { python, mirror: new Mirror(pyodide.FS, PLAYER, clubFolders) };
}

const starting = start();
let handle = null;

/** Returns Python's `offer_stop`. The page revokes the URL when the player presses Stop. */
function stopOffer(carryOn) {
  let isOffered = false; // A host's policy may forbid the URL, which must not count as a press.
  return () => {
    if (!downloadNow(carryOn)) return isOffered;
    isOffered = true;
    postMessage({ progress: { canStop: true } });
    return false;
  };
}

async function answer({ request, carryOn }) {
  const { python, mirror } = await starting;
  const changed = await mirror.pull();
  // The app remembers the catalogs that it has loaded, so it starts again when another tab has changed those.
  if (!handle || changed.some((path) => path.startsWith(`${PLAYER}/catalogs/`))) handle = python.start(parts.clubFolders);
  const progress = (text, done, total) => postMessage({ progress: { text, done, total } });
  const reply = handle(request, progress, stopOffer(carryOn));
  return { reply, ...(await mirror.push()) };
}

onmessage = async ({ data }) => {
  try {
    postMessage(await answer(data));
  } catch (error) {
    console.error(error);
    postMessage({ failure: error.failure ?? (handle ? "stopped" : "cannot-start") });
  }
};
