// Keeps the browser's copy of this page current.
//
// Plain HTTP has no service worker. What lets a closed tab reopen out of range is the browser's ordinary cache, which
// holds the page's files for a week without asking. So the page itself must notice when the laptop has newer ones.

const MAIN = new URL("main.js", location).href;
const DAY = 24 * 3600 * 1000;

let versionChecked = null;

/** `reply` is any from the laptop. `mayReload` says whether a reload would lose nothing. */
export async function keepPageCurrent(reply, mayReload) {
  const version = reply.headers.get("X-Page");
  if (version === versionChecked) {
    return;
  }
  versionChecked = version;
  try {
    const before = await cachedCopy();
    if (before.version === version && reply.heard.laptop - before.fetched < DAY) {
      return;
    }
    await fetchEveryFile();
    const after = await cachedCopy();
    if (after.version !== before.version && mayReload()) {
      location.reload();
    }
  } catch {
    versionChecked = null; // Out of range again.
  }
}

async function cachedCopy() {
  const { headers } = await fetch(MAIN, { cache: "force-cache" });
  return { version: headers.get("X-Page"), fetched: Date.parse(headers.get("Date")) };
}

/** The file that is looked at comes last, so that an update which is cut short is tried again. */
async function fetchEveryFile() {
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  const others = loaded.filter((address) => /\.(js|css|svg)$/.test(address) && address !== MAIN);
  for (const address of new Set(["/", ...others, MAIN])) {
    const response = await fetch(address, { cache: "reload" });
    if (!response.ok) {
      throw new Error(`${address}: ${response.status}`);
    }
    await response.blob();
  }
}
