// Sends the waiting calls, one at a time and in order. A key makes it safe to send one twice, or from two tabs.

import * as calls from "./calls.js";
import { NO_REPLY, request } from "./laptop.js";
import { possibleAges } from "./time.js";

const RETRY = 2000; // Milliseconds.
const FINAL = [200, 400, 403, 413]; // After any other status the call is kept, and sent again.

export class Sender {
  /** Why the laptop couldn't take the first in the queue, in its own words. */
  trouble = "";

  #feed;
  #changed;
  #isBusy = false;

  constructor(feed, changed) {
    this.#feed = feed;
    this.#changed = changed;
  }

  /** How long ago the call was tapped. If there are two answers, it waits for the referee to choose. */
  ages(call) {
    return possibleAges(call.tapped, call.before, this.#feed.heard);
  }

  isUnsureOf(call) {
    return this.#feed.state === "live" && calls.queue().includes(call) && this.ages(call).length > 1;
  }

  async sendNext() {
    this.#feed.checkTheClock();
    const [call] = calls.queue();
    if (!call || this.#feed.state !== "live") {
      this.trouble = "";
      return;
    }
    if (this.#isBusy || this.isUnsureOf(call)) {
      return;
    }
    const [ago] = this.ages(call);
    this.#isBusy = true;
    const reply = await request("/api/calls", { body: { ...call.body, key: call.key, ago } });
    if (FINAL.includes(reply.status)) {
      this.trouble = "";
      settle(call, reply);
    } else {
      await this.#waitOut(reply);
    }
    this.#isBusy = false;
    this.#changed();
  }

  async #waitOut(reply) {
    if (reply.status === NO_REPLY || reply.status === 401) {
      this.trouble = "";
      this.#feed.reconnect();
    } else {
      this.trouble = reply.body.message;
      this.#changed();
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

function settle(call, { status, body, heard }) {
  const takenBack = calls.takesBack(call);
  if (takenBack && body.ok) {
    calls.change(takenBack, { state: "taken-back" });
  }
  if (!["waiting", "radioed"].includes(calls.withKey(call.key)?.state)) {
    return; // Another tab heard first.
  }
  calls.change(call.key, {
    state: stateAfter(body),
    message: body.message,
    entry: body.entry ?? null,
    offers: body.offers ?? [],
    mayGoToTray: status === 200 && !takenBack && !call.body.tray,
    answered: heard,
  });
}

function stateAfter(reply) {
  if (reply.ok) {
    return "saved";
  }
  return reply.tray ? "tray" : "refused";
}
