// One request to the laptop, under this tab's link.

import { stamp } from "./time.js";

export const token = location.hash.slice(1);
export const NO_REPLY = 0;

const PATIENCE = 6000; // Milliseconds. iOS leaves a suspended connection hanging, so every request has a limit.

/** The reply's `status`, `headers` and `body`, and when it was `heard`. It never throws: the status is NO_REPLY. */
export async function request(path, { body, patience = PATIENCE, stopper = new AbortController() } = {}) {
  const timer = setTimeout(() => stopper.abort(), patience);
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      cache: "no-store",
      signal: stopper.signal,
    });
    const heard = { ...stamp(), laptop: Date.parse(response.headers.get("Date")) };
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    if (response.ok && !isJson) {
      return { status: NO_REPLY }; // Something else has answered, such as a router's sign-in page.
    }
    const answer = isJson ? await response.json() : { message: `The laptop answered with error ${response.status}.` };
    return { status: response.status, headers: response.headers, body: answer, heard };
  } catch {
    return { status: NO_REPLY };
  } finally {
    clearTimeout(timer);
  }
}
