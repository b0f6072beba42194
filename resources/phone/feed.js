// Follows something on the laptop by long polling, and knows whether the laptop is in range.

import { request } from "./laptop.js";
import { isUnbrokenSince } from "./time.js";

const LONG_POLL = 14_000; // Milliseconds. The laptop answers within ten seconds, even with no news.
const BREATH = 100;
const RETRIES = [1000, 2000, 3000, 5000];
const RETRY_WHEN_SHUT = 30_000; // The laptop may have had another campaign open.

export class Feed {
  /** `connecting`, `live`, `away`, or `shut` if the laptop won't have this link. */
  state = "connecting";
  /** The laptop's own words, if it answered but couldn't help. */
  trouble = "";
  heard = null;

  #path;
  #listener;
  #version = null;
  #failures = 0;
  #stopper = null;
  #timer = null;

  /** `listener` is told of each `reply`, and when the state has `changed`. If it `isBusy`, a hidden page polls on. */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
  }

  start() {
    document.addEventListener("visibilitychange", () => this.reconnect());
    for (const name of ["pageshow", "online", "offline"]) {
      addEventListener(name, () => this.reconnect());
    }
    this.reconnect();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#stopper?.abort();
    this.#stopper = null;
  }

  /** Drops a connection that may be hanging, and fetches everything again. */
  reconnect() {
    this.stop();
    this.#version = null;
    if (this.state === "live") {
      this.state = "connecting";
    }
    this.#listener.changed();
    this.#poll();
  }

  /** After a sleep or a change of the clock, what was heard can't be counted down from. */
  checkTheClock() {
    if (this.state === "live" && !isUnbrokenSince(this.heard)) {
      this.reconnect();
    }
  }

  async #poll() {
    if (document.hidden && !this.#listener.isBusy()) {
      return;
    }
    const stopper = new AbortController();
    this.#stopper = stopper;
    const reply = await this.#ask(stopper);
    this.checkTheClock();
    if (this.#stopper !== stopper) {
      return;
    }
    this.#timer = setTimeout(() => this.#poll(), this.#take(reply));
    if (reply.status === 200) {
      this.#listener.reply(reply);
    }
    this.#listener.changed();
  }

  #ask(stopper) {
    if (this.#version === null) {
      return request(this.#path, { stopper });
    }
    return request(`${this.#path}?after=${encodeURIComponent(this.#version)}`, { stopper, patience: LONG_POLL });
  }

  /** Sets the state, and says how long to wait before asking again. */
  #take(reply) {
    if (reply.status === 200) {
      this.state = "live";
      this.trouble = "";
      this.heard = reply.heard;
      this.#version = reply.headers.get("X-Version");
      this.#failures = 0;
      return BREATH;
    }
    this.#version = null;
    this.trouble = reply.body?.message ?? "";
    if (reply.status === 401) {
      this.state = "shut";
      return RETRY_WHEN_SHUT;
    }
    if (this.state !== "shut") {
      this.state = "away";
    }
    return RETRIES[this.#failures++] ?? RETRIES.at(-1);
  }
}
