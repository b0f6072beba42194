// What has become of a call, as the referee is told it: a `word` with its shape, a `tone` and a `detail`.

import * as calls from "./calls.js";
import { token } from "./laptop.js";

const CLOSED = {
  "taken-back": "↶ Taken back",
  radioed: "– Radioed in, and not sent",
  dropped: "– Dropped",
  replaced: "– Not recorded, and said again",
};

export function standing(referee, call) {
  if (calls.isBeingTakenBack(call)) {
    return { tone: "closed", word: "↶ Being taken back" };
  }
  switch (call.state) {
    case "waiting":
      return whileWaiting(referee, call);
    case "saved":
      return { tone: "good", word: call.entry ? "✓ Saved" : "✓ Answered", detail: call.message };
    case "refused":
      return { tone: "bad", word: "✕ Not recorded", detail: call.message };
    case "tray":
      return inTheTray(referee.field, call);
    default:
      return { tone: "closed", word: CLOSED[call.state] };
  }
}

function whileWaiting({ feed, sender }, call) {
  if (call.token !== token) {
    return radioIt(`It was made under another link (${call.whose}), and is never sent under this one.`);
  }
  if (feed.state === "shut") {
    return radioIt("The laptop no longer takes this link.");
  }
  if (sender.isUnsureOf(calls.queue()[0])) {
    const detail = sender.isUnsureOf(call) ? "A clock was changed while it waited." : "It is behind an earlier call.";
    return { tone: "bad", word: "? Not sent: when was it?", detail };
  }
  const trouble = sender.trouble || feed.trouble;
  if (trouble) {
    return radioIt(`${trouble} The phone keeps trying.`);
  }
  if (feed.state === "live") {
    return { tone: "pending", word: "○ Sending" };
  }
  if (calls.isOnlyInThisTab(call)) {
    return radioIt("This phone's storage is full or turned off. It is sent only if this tab stays open.");
  }
  return { tone: "pending", word: "○ Waiting for range", detail: "It will count from when you tapped it." };
}

function radioIt(detail) {
  return { tone: "bad", word: "▲ Not saved: radio it in", detail };
}

function inTheTray(field, call) {
  if (field && calls.isKnownTo(field, call) && !field.tray.includes(call.key)) {
    return { tone: "closed", word: "– The GM has dealt with it", detail: call.message };
  }
  return { tone: "pending", word: "◆ Not recorded: in the GM's tray", detail: call.message };
}
