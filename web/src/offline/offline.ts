/** A service worker that lets the hosted page work offline, from the copies of its own last visit. */

declare const self: ServiceWorkerGlobalScope;

const CACHE = "liege";
/** The builder and the sample are kept once they have been used. */
const ESSENTIALS = ["./", "index.html", "page.js", "page.css", "referee.js", "icon.svg"];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(ESSENTIALS)));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
});

self.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
});

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(request);
    if (response.ok) void cache.put(request, response.clone());
    return response;
  } catch {
    return (await cache.match(request, { ignoreSearch: true })) ?? Response.error();
  }
}

export {};
