/** Keeps one whole version of the site on the device, and serves its pages from there. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope).pathname;
const CACHE = `kabal:${ROOT}:${SITE.version}`;
const DOWNLOADS_AT_ONCE = 6;

/** Not every host knows these, and a browser refuses a mistyped module. */
const MEDIA_TYPES = new Map([
  ["css", "text/css; charset=utf-8"],
  ["js", "text/javascript; charset=utf-8"],
  ["mjs", "text/javascript; charset=utf-8"],
  ["png", "image/png"],
  ["svg", "image/svg+xml"],
  ["wasm", "application/wasm"],
]);
const PAGE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy":
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; " +
    "frame-ancestors 'none'",
};

// If one file fails, so does the install, and the version in use stays.
worker.addEventListener("install", (event) => event.waitUntil(download()));

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherVersions().then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  const answer = event.data === "take over" ? takeOver() : Promise.resolve(SITE.version);
  event.waitUntil(answer.then((value) => event.ports[0]?.postMessage(value)));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  if (request.method !== "GET" || address.origin !== location.origin) return;
  const path = address.pathname.slice(ROOT.length);
  if (Object.hasOwn(SITE.files, path)) event.respondWith(stored(path));
  else if (request.mode === "navigate") event.respondWith(page(request, address));
});

async function download() {
  const cache = await caches.open(CACHE);
  const waiting = Object.entries(SITE.files).sort(([, [a]], [, [b]]) => a - b);
  const total = waiting.reduce((sum, [, [bytes]]) => sum + bytes, 0);
  const progress = new BroadcastChannel(`kabal:download:${ROOT}`);
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => {
    arrived += bytes;
    progress.postMessage(arrived / total);
  };
  const fetchNext = async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [path, [bytes, digest]] = next;
      // An update, or a download that was cut off, fetches only what it lacks.
      const known = await caches.match(keyOf(path));
      if (known) count(bytes);
      await cache.put(keyOf(path), known ?? (await checked(path, digest, count)));
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, fetchNext));
}

/**
 * @param {string} path
 * @param {string} digest
 * @param {(bytes: number) => void} count
 * @param {RequestCache} cache
 * @returns {Promise<Response>}
 */
async function checked(path, digest, count, cache = "default") {
  // The `integrity` option would hold the whole file back, and with it the progress.
  const reader = (await fetch(ROOT + path, { cache })).body?.getReader();
  const chunks = [];
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    chunks.push(chunk.value);
    count(chunk.value.length);
  }
  const content = await new Blob(chunks).arrayBuffer();
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (`sha256-${btoa(String.fromCharCode(...found))}` !== digest) {
    // The browser's cache may hold a copy that was bad when it was fetched.
    if (cache === "default") return checked(path, digest, () => {}, "reload");
    throw new Error(`${path} did not arrive whole.`);
  }
  const type = MEDIA_TYPES.get(path.split(".").at(-1) ?? "") ?? "application/octet-stream";
  return new Response(content, { headers: { "Content-Type": type } });
}

/** @param {string} path */
function keyOf(path) {
  return `${ROOT}device/${encodeURIComponent(SITE.files[path]?.[1] ?? "")}`;
}

/** @param {string} path */
async function stored(path) {
  return (await caches.match(keyOf(path), { cacheName: CACHE })) ?? fetch(ROOT + path);
}

async function dropOtherVersions() {
  if (worker.registration.installing) return;
  const others = (await caches.keys()).filter(
    (it) => it.startsWith(`kabal:${ROOT}:`) && it !== CACHE,
  );
  await Promise.all(others.map((name) => caches.delete(name)));
  // A version can be built again with other libraries, and Python's snapshot then fits no more.
  const cache = await caches.open(CACHE);
  const needed = new Set(Object.keys(SITE.files).map((path) => location.origin + keyOf(path)));
  const stale = (await cache.keys()).filter(({ url }) => !needed.has(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
}

/**
 * @param {Request} request
 * @param {URL} address
 */
async function page(request, address) {
  const profile = await readProfile(ROOT);
  const file = pageFile(address, ROOT, profile ?? {});
  const fromDevice = async () => {
    const page = await stored(file ?? storedFile("problem", address, profile ?? {}));
    const content = filledIn(await page.text(), ROOT, profile ?? {});
    return new Response(content, { status: file ? 200 : 404, headers: PAGE_HEADERS });
  };
  return file && (profile || SITE.standalone) ? fromDevice() : fetch(request).catch(fromDevice);
}

/** A page asks this as it opens. No other may be open, as that would be left with no files. */
async function takeOver() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(worker.registration.scope)).length > 1) return false;
  worker.skipWaiting();
  return true;
}
