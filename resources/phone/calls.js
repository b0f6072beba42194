// The calls made on this phone. Each is stored by itself, so that two tabs never write over each other's.
//
// A call's `state` is `waiting` until the laptop answers, and then `saved`, `refused` or in the `tray`. The referee can
// make it `taken-back`, `radioed`, `dropped`, or `replaced` by one of its readings.

import { Field } from "./field.js";
import { token } from "./laptop.js";
import * as storage from "./storage.js";
import { isBefore, stamp } from "./time.js";

const PREFIX = "call/";
const SETTLED_KEPT = 30;

const unstored = new Map(); // Those that the phone had no room for, by key. They last as long as this tab.
let known = null;

addEventListener("storage", () => (known = null));
addEventListener("pageshow", () => (known = null));
document.addEventListener("visibilitychange", () => (known = null));

/** This link's, oldest first. */
export function mine() {
  return everyCall().filter((call) => call.token === token);
}

/** Those to be sent, in order. */
export function queue() {
  return mine().filter(isQueued);
}

/** Those that wait under some other link. They are shown, and never sent. */
export function strays() {
  return everyCall().filter((call) => call.token !== token && isQueued(call));
}

export function withKey(key) {
  return everyCall().find((call) => call.key === key);
}

export function isBeingTakenBack(call) {
  return everyCall().some((other) => other.state === "waiting" && takesBack(other) === call.key);
}

/** The key of the call that this one takes back, if it is such a call. */
export function takesBack(call) {
  return call.body.do?.command === "take-back" ? call.body.do.key : null;
}

/** The laptop had answered this call before it sent this field. */
export function isKnownTo(field, call) {
  return call.state !== "waiting" && Boolean(call.answered) && isBefore(call.answered, field.heard);
}

/** The calls that count, or should, but that this field may not show yet. */
export function unheardIn(field) {
  return mine().filter((call) => isQueued(call) || (call.state === "saved" && !isKnownTo(field, call)));
}

export function isOnlyInThisTab(call) {
  return unstored.has(call.key);
}

/** `body` is what the laptop is sent. `words` say it for the referee, well enough to be read over the radio. */
export function add(words, body, field, timing = { tapped: stamp(), before: field.heard }) {
  known = null;
  const order = 1 + (everyCall().at(-1)?.order ?? 0);
  const whose = `${field.referee}, ${field.campaign}`;
  keep({ key: newKey(), token, whose, order, words, body, state: "waiting", ...timing });
  forgetTheOldest();
}

export function change(key, changes) {
  known = null;
  const call = withKey(key);
  if (call) {
    keep({ ...call, ...changes });
  }
}

function isQueued(call) {
  return call.state === "waiting" && !isBeingTakenBack(call);
}

function everyCall() {
  if (!known) {
    const stored = storage.namesStarting(PREFIX).map(storage.read);
    known = [...stored.filter((call) => call && !unstored.has(call.key)), ...unstored.values()];
    known.sort((one, other) => one.order - other.order || one.tapped.wall - other.tapped.wall);
  }
  return known;
}

function keep(call) {
  const name = PREFIX + call.key;
  known = null;
  unstored.delete(call.key);
  if (storage.write(name, call)) {
    return;
  }
  Field.forget(); // A call matters more.
  if (storage.write(name, call)) {
    return;
  }
  unstored.set(call.key, call);
  if (call.state !== "waiting") {
    storage.remove(name); // Or the next tab would send it again.
  }
}

function forgetTheOldest() {
  const settled = everyCall().filter((call) => !["waiting", "refused"].includes(call.state));
  for (const call of settled.slice(0, -SETTLED_KEPT)) {
    storage.remove(PREFIX + call.key);
    unstored.delete(call.key);
  }
  known = null;
}

/** Plain HTTP has no `crypto.randomUUID`. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
