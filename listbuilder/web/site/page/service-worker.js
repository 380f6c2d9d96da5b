// Keeps one whole version of the site for use offline. `listbuilder site` writes VERSION and FILES above this line.

const PREFIX = `listbuilder ${registration.scope} `; // One host may have several sites.
const CACHE = PREFIX + VERSION;

async function keep(cache, name) {
  // The name of an engine's file changes with its content, so any copy of it will do.
  const isFixed = name.startsWith("engine/");
  const response =
    (isFixed && (await caches.match(name))) || (await fetch(name, { cache: isFixed ? "force-cache" : "reload" }));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  await cache.put(name, new Response(response.body, response)); // A browser refuses a page that was redirected.
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((name) => keep(cache, name)));
  await skipWaiting(); // Otherwise a tab that is never closed would hold back an event's new rules.
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].replace(registration.scope, "") || "index.html";
  if (!FILES.includes(name)) return;
  event.respondWith(caches.match(name, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
