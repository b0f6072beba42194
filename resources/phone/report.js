// The controls that report a hit, a down or first aid for one character.

import { button, el } from "./dom.js";
import { countdown, span } from "./time.js";
import { joined } from "./words.js";

// As they lie when the character faces you, which is how the laptop draws them.
const LOCATIONS = {
  "right-arm": "Right arm",
  body: "Body",
  "left-arm": "Left arm",
  "right-leg": "Right leg",
  unknown: "Not sure",
  "left-leg": "Left leg",
};
const GRADES = ["Single", "Double", "Triple", "Quad", "Quin", "Sex", "Sept", "Oct", "Non", "Dec"];
const GRADES_SHOWN = 4;
const USUAL_DELAYS = [0, 60, 120, 180]; // Seconds.
const OTHER_DELAYS = [30, 240, 300, 360, 420, 480, 540, 600, 900, 1200, 1800];
const AID = {
  bind: { begun: "binding", done: "bound" },
  cauterise: { begun: "cauterising", done: "cauterised" },
};

export function reportControls(referee, who) {
  const down = () => report(referee, who, "down", { command: "down" });
  return el(
    "div.report",
    {},
    whenRow(referee),
    el("div.locations", { role: "group", "aria-label": "Where it landed" }, locationButtons(referee)),
    el("div.grades", { role: "group", "aria-label": "Grade" }, gradeButtons(referee, who)),
    el(
      "div.pair",
      {},
      button(".down", { onclick: down }, "▼ Down"),
      button(".aid", { onclick: () => askForWound(referee, who) }, "✚ First aid"),
    ),
  );
}

/** Makes the call, and clears what was chosen for it: a grade tapped twice finds no location the second time. */
function report(referee, who, what, values) {
  const earlier = referee.view.earlier ?? 0;
  const when = earlier ? `, ${span(earlier)} earlier` : "";
  referee.choose({ location: null, earlier: 0 });
  referee.call(`${who.number} ${who.name}: ${what}${when}`, { do: { ...values, who: who.id, earlier } });
}

function toggle(label, isOn, onclick) {
  return button(".toggle", { onclick, "aria-pressed": String(isOn) }, label);
}

function whenRow(referee) {
  const chosen = referee.view.earlier ?? 0;
  const isOther = !USUAL_DELAYS.includes(chosen);
  const choose = (earlier) => () => referee.choose({ earlier });
  const others = OTHER_DELAYS.map((seconds) => ({ label: `${span(seconds)} ago`, taken: choose(seconds) }));
  return el(
    "div.when",
    { role: "group", "aria-label": "How long ago" },
    USUAL_DELAYS.map((seconds) => toggle(seconds ? `−${span(seconds)}` : "Now", seconds === chosen, choose(seconds))),
    toggle(isOther ? `−${span(chosen)}` : "Other", isOther, () => referee.ask("How long ago?", others)),
  );
}

function locationButtons(referee) {
  return Object.entries(LOCATIONS).map(([location, label]) =>
    toggle(label, location === referee.view.location, () => referee.choose({ location })),
  );
}

function gradeButtons(referee, who) {
  const { location } = referee.view;
  const disabled = !location && "disabled";
  const choices = GRADES.map((name, index) => {
    const where = location === "unknown" ? "(location unknown)" : LOCATIONS[location]?.toLowerCase();
    const taken = () => report(referee, who, `${name} ${where}`, { command: "hit", grade: index + 1, location });
    return { label: `${index + 1} ${name}`, name, taken };
  });
  const grade = (figure, name, onclick) =>
    button(".grade", { onclick, disabled }, el("strong", {}, figure), el("span", {}, name));
  return [
    choices.slice(0, GRADES_SHOWN).map((choice, index) => grade(index + 1, choice.name, choice.taken)),
    grade(`${GRADES_SHOWN + 1}+`, "More", () => referee.ask("Which grade?", choices.slice(GRADES_SHOWN))),
  ];
}

/** The phone may be out of date, so there is always a way to leave the choice of wound to the laptop. */
function askForWound(referee, who) {
  const known = who.wounds.filter((wound) => wound.aid);
  const choices = known.map((wound) => ({
    label: wound.name,
    detail: joined(wound.aid, wound.window && `shuts in ${countdown(referee.field.left(who, wound.window))}`),
    taken: () => askForMedic(referee, who, wound),
  }));
  for (const [aid, label] of [["bind", "Bind"], ["cauterise", "Cauterise"]]) {
    const taken = () => askForMedic(referee, who, { id: null, name: "wound", aid });
    choices.push({ label, detail: "whichever wound is most urgent", taken });
  }
  referee.ask(`First aid for ${who.name}`, choices);
}

function askForMedic(referee, who, wound) {
  const { begun, done } = AID[wound.aid];
  const values = { command: wound.aid, wound: wound.id };
  const medics = referee.field.characters.filter((each) => each.medic && each.status !== "dead");
  const isNear = (medic) => Number(medic.scene === who.scene);
  medics.sort((one, other) => isNear(other) - isNear(one));

  const by = (medic, pushes) => () => {
    const what = `${medic.number} ${medic.name} began ${begun} the ${wound.name}${pushes ? ", pushing" : ""}`;
    report(referee, who, what, { ...values, medic: medic.id, pushes });
  };
  const medicChoices = (pushes) =>
    medics.map((medic) => ({
      label: `${medic.number} ${medic.name}`,
      detail: joined(medic.busy ? `busy: ${medic.busy.name}` : `starts ${begun}`, pushes && `${medic.drive} Drive`),
      taken: by(medic, pushes),
    }));

  const finished = () => report(referee, who, `${wound.name} ${done}`, values);
  const choices = [{ label: "Already done", taken: finished }, ...medicChoices(0)];
  if (medics.length > 0) {
    choices.push({ label: "Someone is pushing…", taken: () => referee.ask("Who is pushing?", medicChoices(1)) });
  }
  referee.ask(`Who is ${begun} the ${wound.name}?`, choices);
}
