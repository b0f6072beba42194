// The field as the laptop last told it, counted down since. It is stored, so that a tab can be reopened out of range.

import { token } from "./laptop.js";
import * as storage from "./storage.js";
import { secondsSince } from "./time.js";

const STORED_AS = "field";

export class Field {
  /** `reply` is from /api/field. Each character has its own `heard`, since a reply may have only those that changed. */
  constructor(reply, heard, earlier = null) {
    Object.assign(this, reply);
    this.heard = heard;
    const unchanged = reply.whole ? [] : earlier.characters;
    const changed = reply.characters.map((who) => ({ heard, ...who }));
    this.byId = new Map([...unchanged, ...changed].map((who) => [who.id, who]));
    this.characters = [...this.byId.values()].sort((one, other) => one.number - other.number);
  }

  static stored() {
    const stored = storage.read(STORED_AS);
    return stored?.token === token ? new Field(stored, stored.heard) : null;
  }

  static forget() {
    storage.remove(STORED_AS);
  }

  store() {
    if (!storage.write(STORED_AS, { ...this, byId: null, whole: true, token })) {
      Field.forget();
    }
  }

  scene(id) {
    return this.scenes.find((scene) => scene.id === id);
  }

  /** What is left now of a length of time that came with this character. */
  left(who, seconds) {
    const passed = who.running ? secondsSince(who.heard) * this.speed : 0;
    return Math.max(0, seconds - passed);
  }

  untilPlan(seconds) {
    const passed = this.halted ? 0 : secondsSince(this.heard) * this.speed;
    return seconds - passed;
  }

  /** Soonest first, and then those who are past help and wait for a ruling. */
  dying() {
    const counting = this.characters.filter((who) => isCountingDown(who) && !who.fallen);
    const due = this.characters.filter((who) => who.status === "death-due" && !who.fallen);
    counting.sort((one, other) => this.left(one, one.death_in) - this.left(other, other.death_in));
    return [...counting, ...due];
  }

  /** `17 Odile`. */
  tag(id) {
    const who = this.byId.get(id);
    return who ? `${who.number} ${who.name}` : "someone";
  }
}

/** Someone who is poisoned may be, and still be standing. */
export function isCountingDown(who) {
  return who.death_in !== null && who.status !== "death-due" && who.status !== "dead";
}
