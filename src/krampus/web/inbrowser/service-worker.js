// Keeps one whole version of the site for use offline. scripts/site puts VERSION and FILES above this.
// A new version waits until it is whole and no game is on show, so a page never meets files of two versions.

const PREFIX = `krampusnacht ${registration.scope} `; // other sites may share the origin
const CACHE = PREFIX + VERSION;
const AT_ONCE = 4;

/** Files that an earlier, cut-off try or an older version has fetched are not fetched again. */
async function fetchAll() {
  const cache = await caches.open(CACHE);
  const waiting = Object.entries(FILES);
  async function fetchSome() {
    while (waiting.length) {
      const [path, integrity] = waiting.shift();
      if (await cache.match(path)) continue;
      const known = path.startsWith("files/") && (await caches.match(path));
      await cache.put(path, known || (await fetchChecked(path, integrity)));
    }
  }
  const fetching = Array.from({ length: AT_ONCE }, fetchSome);
  await Promise.allSettled(fetching); // a failure ends this worker, and would waste the downloads under way
  await Promise.all(fetching);
}

/** The page has just fetched most files, but what the browser kept of it may be an older version's. */
async function fetchChecked(path, integrity) {
  const response = await fetch(path, { integrity, cache: "force-cache" }).catch(() =>
    fetch(path, { integrity, cache: "reload" }),
  );
  // Some hosts redirect index.html to its folder, and a page may not be answered with a redirect.
  return response.redirected ? new Response(response.body, response) : response;
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

/** Only for a page that is alone, as another tab may be in the middle of a game. */
async function updateIfAlone() {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(registration.scope)).length <= 1) await skipWaiting();
}

async function answer(request, path) {
  return (await caches.match(path, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fetchAll()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", (event) => event.waitUntil(updateIfAlone()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const path = address.startsWith(registration.scope) && (address.slice(registration.scope.length) || "index.html");
  if (Object.hasOwn(FILES, path)) event.respondWith(answer(event.request, path));
});
