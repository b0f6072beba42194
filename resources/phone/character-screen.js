// One character. The controls come first and never change size; wounds and Abilities, which do, come under them.

import * as calls from "./calls.js";
import { button, el } from "./dom.js";
import { notice } from "./frame.js";
import { reportControls } from "./report.js";
import { countdown } from "./time.js";
import { deathClock, joined, stateWords, treatmentWords } from "./words.js";

export function characterScreen(referee) {
  const { field } = referee;
  const who = field.byId.get(referee.view.who);
  if (!who) {
    return notice("No longer in the cast", "They were removed, or merged with someone, on the laptop.");
  }
  return [
    title(field, who),
    reportControls(referee, who),
    list("Not counted above: waiting to be sent", waitingLines(who)),
    list("Wounds", who.wounds.map((wound) => woundLine(field, who, wound))),
    list("State", stateLines(field, who)),
    list("Abilities", who.abilities.map(abilityLine)),
  ];
}

function title(field, who) {
  const state = joined(stateWords(who), `${who.hp}/${who.max_hp} HP`);
  return el(
    `div.title.${who.status}`,
    {},
    button(".back", { onclick: () => history.back(), "aria-label": "Back" }, "‹"),
    el("div.about", {}, el("h2", {}, field.tag(who.id)), el("span.state", {}, state)),
    el("span.clock", {}, deathClock(field, who)),
  );
}

function list(heading, lines) {
  const shown = lines.filter(Boolean);
  return shown.length > 0 && el("section", {}, el("h2.group", {}, heading), el("div.card", {}, shown));
}

function line(name, detail, figure) {
  const about = el("div", {}, el("strong", {}, name), detail && el("p.quiet", {}, detail));
  return el("div.line", {}, about, figure && el("span.fixed", {}, figure));
}

function waitingLines(who) {
  const waiting = calls.queue().filter((call) => call.body.do?.who === who.id);
  return waiting.map((call) => line(call.words));
}

function woundLine(field, who, wound) {
  const detail = joined(
    wound.severity,
    wound.bleeding && "bleeding",
    wound.treatment && treatmentWords(field, who, wound.treatment),
  );
  if (wound.treated) {
    return line(wound.name, detail, "✓ treated");
  }
  const left = field.left(who, wound.window ?? 0);
  return line(wound.name, detail, left > 0 && `shuts in ${countdown(left)}`);
}

function stateLines(field, who) {
  const timeLeft = (seconds) => seconds !== null && countdown(field.left(who, seconds));
  const where = joined(field.scene(who.scene)?.name, who.place);
  const { busy } = who;
  return [
    line(joined(`Fatigue ${who.fatigue}/${who.max_fatigue}`, `Drive ${who.drive}/${who.max_drive}`)),
    who.status === "dying" && !who.savable && line("Beyond first aid"),
    where && line(where),
    who.hindrances.map((hindrance) => line(hindrance)),
    who.afflictions.map((affliction) => line(affliction, "an affliction")),
    who.effects.map((effect) => line(effect.name, "", timeLeft(effect.left))),
    busy && line(busy.name, busy.patient && field.tag(busy.patient), timeLeft(busy.left)),
    who.cooldown !== null && line("Next Reaction", "", timeLeft(who.cooldown)),
    who.doubt && line("In doubt", "The GM has a question about one of their calls."),
    who.hidden && line("Hidden from the players"),
  ].flat();
}

function abilityLine(ability) {
  return line(ability.name, ability.reaction && "Reaction", ability.seconds > 0 && countdown(ability.seconds));
}
