// How a character's state is put, in a word and a shape, wherever it is shown.

import { isCountingDown } from "./field.js";
import { countdown } from "./time.js";

const STATES = {
  standing: "standing",
  down: "▼ knocked out",
  dying: "● DYING",
  "death-due": "◆ DEATH DUE",
  dead: "✕ dead",
};

export function stateWords(who) {
  return STATES[who.status];
}

/** The time until their death. A square means that their clock is stopped. */
export function deathClock(field, who) {
  if (!isCountingDown(who)) {
    return "";
  }
  const time = countdown(field.left(who, who.death_in));
  return who.running ? time : `■ ${time}`;
}

export function treatmentWords(field, who, treatment) {
  return `${field.tag(treatment.medic)} is treating, ${countdown(field.left(who, treatment.left))} to go`;
}

/** The parts that there are, on one line. */
export function joined(...parts) {
  return parts.flat().filter(Boolean).join(" · ");
}
