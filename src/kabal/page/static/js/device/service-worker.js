/** Keeps one whole version of the site on the device, and serves its pages from there. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope).pathname;
const CACHES = `kabal:${ROOT}:`;
const CACHE = CACHES + SITE.version;
/** Where a cache holds its version's `SITE.files`. */
const FILE_LIST = `${ROOT}device/files`;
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
worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(download());
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropStaleFiles().then(() => worker.clients.claim()));
});

// A page sends its version, and is answered with this one.
worker.addEventListener("message", (event) => {
  event.ports[0]?.postMessage(SITE.version);
  // Such a page has told those of earlier versions to load anew.
  if (event.data === SITE.version) event.waitUntil(dropEarlierVersions());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  if (request.method !== "GET" || address.origin !== location.origin) return;
  const path = address.pathname.slice(ROOT.length);
  const version = path.match(/^device\/([^/]+)\//)?.[1] ?? SITE.version;
  if (Object.hasOwn(SITE.files, path)) event.respondWith(stored(path));
  else if (request.mode === "navigate") event.respondWith(page(request, address));
  else if (version !== SITE.version) event.respondWith(storedEarlier(path, CACHES + version));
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
  await cache.put(FILE_LIST, new Response(JSON.stringify(SITE.files)));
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
function keyOf(path, files = SITE.files) {
  return `${ROOT}device/${encodeURIComponent(files[path]?.[1] ?? "")}`;
}

/** @param {string} path */
async function stored(path, cacheName = CACHE, files = SITE.files) {
  return (await caches.match(keyOf(path, files), { cacheName })) ?? fetch(ROOT + path);
}

/**
 * A page that was open when this version came plays on in its own.
 * @param {string} path
 * @param {string} cacheName
 */
async function storedEarlier(path, cacheName) {
  const list = await caches.match(FILE_LIST, { cacheName });
  return stored(path, cacheName, (await list?.json()) ?? {});
}

async function dropEarlierVersions() {
  const oldestFirst = (await caches.keys()).filter((name) => name.startsWith(CACHES));
  const earlier = oldestFirst.slice(0, Math.max(0, oldestFirst.indexOf(CACHE)));
  if (worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

/** A version can be built again with other libraries, and Python's snapshot then fits no more. */
async function dropStaleFiles() {
  if (worker.registration.installing) return;
  const cache = await caches.open(CACHE);
  const keys = [FILE_LIST, ...Object.keys(SITE.files).map((path) => keyOf(path))];
  const needed = new Set(keys.map((key) => location.origin + key));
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
