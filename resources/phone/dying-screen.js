// The first screen: the referee's own scene, the plan's next step, and the dying by scene.

import * as calls from "./calls.js";
import { button, el } from "./dom.js";
import { notice } from "./frame.js";
import { countdown } from "./time.js";
import { deathClock, joined, stateWords, treatmentWords } from "./words.js";

export function dyingScreen(referee) {
  const { field } = referee;
  const dying = field.dying();
  return [
    field.halted && el("p.play.halted", { "data-row": "halted" }, "■ The whole game is halted"),
    field.scenes.length > 0 && ownScene(referee),
    dying.length > 0 && nextStep(referee),
    scenesInOrder(referee).map((scene) => sceneGroup(referee, scene, dying)),
    dying.length === 0 && notice("Nobody is dying", "To report a hit, find them under People."),
  ];
}

function ownScene(referee) {
  const scene = referee.field.scene(referee.sceneId);
  const chooser = button(
    ".chooser",
    { onclick: () => askForScene(referee) },
    el("span.label", {}, "My scene"),
    el("strong", {}, scene ? `${scene.name} ▾` : "Choose one, to halt it ▾"),
  );
  return el("div.own-scene", { "data-row": "own scene" }, chooser, scene && haltButton(referee, scene));
}

function askForScene(referee) {
  const choices = referee.field.scenes.map((scene) => ({
    label: scene.name,
    detail: scene.halted && "■ Halted",
    taken: () => referee.chooseScene(scene.id),
  }));
  referee.ask("Which scene are you with?", choices);
}

/** A halt is one tap, since someone may be hurt. Resuming asks first, so that a second tap can't undo it. */
function haltButton(referee, scene) {
  const halt = () => referee.call(`Halt ${scene.name}`, { do: { command: "halt", scene: scene.id } });
  const resume = () => referee.call(`Resume ${scene.name}`, { do: { command: "go", scene: scene.id } });
  const unheard = calls.unheardIn(referee.field).findLast((call) => call.body.do?.scene === scene.id);
  const isHalted = unheard ? unheard.body.do.command === "halt" : scene.halted;
  if (!isHalted) {
    return button(".halt", { onclick: halt }, "■ Halt");
  }
  if (!unheard && scene.halted_by !== referee.field.referee) {
    return el("p.halted-by", {}, `■ Halted by ${scene.halted_by ?? "the GM"}`);
  }
  const ask = () => referee.ask(`Resume ${scene.name}?`, [{ label: "► Resume play", taken: resume }]);
  return button(".resume", { onclick: ask }, "► Resume");
}

function nextStep(referee) {
  const { field } = referee;
  const { plan } = field;
  if (!plan) {
    return el("div.plan", { "data-row": "plan" }, el("p.quiet", {}, "The plan has no next step."));
  }
  const start = () => referee.call(`Started: ${plan.words}`, { do: plan.do });
  const choices = plan.do ? [{ label: "This has started", taken: start }] : [];
  return button(
    ".plan",
    { "data-row": "plan", onclick: () => referee.ask(plan.words, choices) },
    el("span.label", {}, joined("Next step", stepTiming(field))),
    el("strong", {}, plan.words),
  );
}

function stepTiming(field) {
  const wait = field.untilPlan(field.plan.start_in);
  const spare = field.untilPlan(field.plan.start_by);
  if (!field.plan.fresh) {
    return "being worked out again";
  }
  if (wait > 0) {
    return `in ${countdown(wait)}`;
  }
  return spare > 0 ? `start within ${countdown(spare)}` : "overdue";
}

/** The referee's own first. The order doesn't follow the countdowns, so that it stays put. */
function scenesInOrder({ field, sceneId }) {
  const own = field.scenes.filter((scene) => scene.id === sceneId);
  const others = field.scenes.filter((scene) => scene.id !== sceneId);
  return [...own, ...others, { id: null, name: field.scenes.length ? "In no scene" : "Dying" }];
}

function sceneGroup(referee, scene, dying) {
  const here = dying.filter((who) => who.scene === scene.id);
  if (here.length === 0) {
    return null;
  }
  const heading = el("h2.group", {}, el("span", {}, scene.name), scene.halted && el("span.stopped", {}, "■ Halted"));
  return el("section", {}, heading, here.map((who) => dyingRow(referee, who)));
}

function dyingRow(referee, who) {
  const { field } = referee;
  const isDue = who.status === "death-due";
  return button(
    `.casualty.${who.running && !isDue ? "running" : "still"}`,
    { "data-key": who.id, "data-row": who.id, onclick: () => referee.go("character", who.id) },
    el("span.number", {}, who.number),
    el("span.about", {}, el("strong", {}, who.name), el("span.quiet", {}, outlook(field, who))),
    el("span.fate", {}, el("span.clock", {}, deathClock(field, who)), el("span.label", {}, stateWords(who))),
  );
}

function outlook(field, who) {
  const treatment = who.wounds.find((wound) => wound.treatment)?.treatment;
  return joined(
    who.status === "death-due" && "for the GM to rule",
    who.status === "dying" && !who.savable && "beyond first aid",
    who.place,
    treatment && treatmentWords(field, who, treatment),
    who.afflictions,
    who.doubt && "in doubt",
  );
}
