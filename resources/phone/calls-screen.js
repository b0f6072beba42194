// The box for a typed or dictated line, every call with what became of it, and the strip that shows the last one.

import * as calls from "./calls.js";
import { button, el } from "./dom.js";
import { notice } from "./frame.js";
import { token } from "./laptop.js";
import { choiceButton } from "./question.js";
import { standing } from "./standing.js";
import { countdown, secondsSince, span, stamp } from "./time.js";

const LONGEST_LINE = 600; // As on the laptop.

export function callsScreen(referee) {
  const mine = calls.mine();
  const strays = calls.strays();
  const advice = "Type, or use the keyboard's microphone: “Odile took a triple to the chest two minutes ago”.";
  return [
    referee.field && lineBox(referee),
    strays.map((call) => card(referee, call)),
    mine.reverse().map((call) => card(referee, call)),
    referee.field && mine.length === 0 && notice("Say it as on the radio", advice),
  ];
}

/** Under every other screen, at a fixed height. Always the latest, or an older refusal would be taken for it. */
export function lastCallStrip(referee) {
  const call = calls.mine().at(-1);
  if (!call) {
    return el("div.strip", {}, el("p.quiet", {}, "For a hit, tap who it was, where it landed, and then the grade."));
  }
  const { tone, word } = standing(referee, call);
  const isReadBack = call.state === "saved" || call.state === "refused";
  const summary = button(
    ".summary",
    { onclick: () => referee.go("calls"), "aria-live": "polite" },
    el("strong", {}, word),
    el("span", {}, isReadBack ? call.message : call.words),
  );
  return el(`div.strip.${tone}`, {}, summary, takeBackButton(referee, call));
}

function lineBox(referee) {
  function send(event) {
    event.preventDefault();
    const line = event.target.elements.line.value.trim();
    const who = referee.field.characters.find((each) => [String(each.number), each.name].includes(line));
    const { mends } = referee.draft;
    setDraft(referee, { text: "" });
    if (who) {
      referee.go("character", who.id); // As on the laptop, a number or a name alone is no call.
    } else if (line && mends) {
      replace(referee, mends, line);
    } else if (line) {
      referee.call(line, { line });
    }
  }
  function type(event) {
    const text = event.target.value;
    referee.draft = text ? { ...referee.draft, text } : { text }; // What follows an emptied box is a new call.
  }
  const box = el("input", {
    name: "line",
    value: referee.draft.text,
    placeholder: "Type or dictate a call",
    "aria-label": "Type or dictate a call",
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: type,
    maxlength: LONGEST_LINE + 1, // One over, so that a line which was cut short is refused, and not recorded.
  });
  return el("form.entry", { onsubmit: send }, box, button(".primary", { type: "submit" }, "Send"));
}

function setDraft(referee, draft) {
  referee.draft = draft;
  document.querySelector("input").value = draft.text;
}

/** A line that takes a refused call's place takes its time too. */
function replace(referee, refused, line) {
  referee.call(line, { line }, { tapped: refused.tapped, before: refused.before });
  if (calls.withKey(refused.key)?.state === "refused") {
    referee.change(refused, { state: "replaced" });
  }
}

function card(referee, call) {
  const { tone, word, detail } = standing(referee, call);
  const readBackSaysItAll = call.state === "saved" && call.body.do?.who;
  const actions = [takeBackButton(referee, call), waitingActions(referee, call), refusedActions(referee, call)];
  return el(
    `article.call.${tone}`,
    { "data-key": call.key, "data-row": `${call.key} ${call.state}` },
    el("p.standing", {}, el("strong", {}, word), el("span.quiet", {}, `${span(secondsSince(call.tapped))} ago`)),
    !readBackSaysItAll && el("p.words", {}, call.words),
    detail && el("p", {}, detail),
    readings(referee, call),
    ageChoices(referee, call),
    el("div.actions", {}, actions),
  );
}

/** A step is something to do first, so it is a new call, and the refused one is still to be dealt with. */
function readings(referee, call) {
  if (call.state !== "refused" || !referee.field) {
    return null;
  }
  return call.offers.map((offer) =>
    choiceButton(offer.label, offer.result, () => {
      if (offer.kind === "step") {
        referee.call(offer.command, { line: offer.command });
      } else {
        replace(referee, call, offer.command);
      }
    }),
  );
}

function ageChoices(referee, call) {
  if (!referee.sender.isUnsureOf(call)) {
    return null;
  }
  return referee.sender.ages(call).map((age) =>
    choiceButton(`I tapped it ${span(age)} ago`, countdown(age), () => {
      referee.change(call, { tapped: stamp(age), before: referee.feed.heard });
    }),
  );
}

function waitingActions(referee, call) {
  if (call.state !== "waiting" || calls.isBeingTakenBack(call)) {
    return null;
  }
  const taken = () => referee.change(call, { state: "radioed" });
  const choice = { label: "The GM has it", detail: "The phone will not send it.", taken };
  return button("", { onclick: () => referee.ask(`Radioed in? ${call.words}`, [choice]) }, "Radioed in");
}

function refusedActions(referee, call) {
  if (call.state !== "refused") {
    return null;
  }
  function edit() {
    setDraft(referee, { text: call.body.line, mends: call });
    document.querySelector("input").focus();
  }
  const pass = () => referee.change(call, { state: "waiting", body: { ...call.body, tray: true } });
  return [
    referee.field && call.mayGoToTray && button("", { onclick: pass }, "Pass to GM"),
    referee.field && call.body.line && button("", { onclick: edit }, "Edit"),
    button("", { onclick: () => referee.change(call, { state: "dropped" }) }, "Drop"),
  ];
}

/** Even a call that is waiting is taken back by telling the laptop, since it may have arrived with its reply lost. */
function takeBackButton(referee, call) {
  if (call.token !== token || !referee.field || call.key !== lastThatCounts()?.key || !mayTakeBack(referee, call)) {
    return null;
  }
  const taken = () => referee.call(`Take back: ${call.words}`, { do: { command: "take-back", key: call.key } });
  const ask = () => referee.ask(call.words, [{ label: "Take it back", taken }]);
  return button(".take-back", { onclick: ask }, "Take back");
}

function lastThatCounts() {
  const counts = (call) => call.state !== "saved" || call.entry;
  const made = calls.mine().filter((call) => ["waiting", "saved", "tray", "taken-back"].includes(call.state));
  return made.findLast((call) => !calls.takesBack(call) && counts(call));
}

function mayTakeBack({ field }, call) {
  if (call.state === "taken-back" || calls.isBeingTakenBack(call)) {
    return false;
  }
  if (!calls.isKnownTo(field, call)) {
    return true;
  }
  return field.tray.includes(call.key) || (field.last?.key === call.key && field.last.can_take_back);
}
