// The player screen, read-only, from /api/public.

import { el } from "./dom.js";
import { Feed } from "./feed.js";
import { drawPage, everySecond, header, notice } from "./frame.js";
import { countdown, secondsSince } from "./time.js";
import { keepPageCurrent } from "./upkeep.js";

let shown = null;

const feed = new Feed("/api/public", {
  reply(reply) {
    shown = reply.body;
    keepPageCurrent(reply, () => true);
  },
  changed: draw,
  isBusy: () => false,
});

export function startPlayers() {
  feed.start();
  everySecond(draw);
}

function draw() {
  drawPage(header("Players' screen", feed), el("main.players", {}, contents()));
}

function contents() {
  if (feed.state === "shut") {
    return notice("This link no longer works", "Ask the GM for the new QR code.");
  }
  if (!shown) {
    return null;
  }
  return [
    shown.halted && el("p.play.halted", {}, "■ Play is halted"),
    !shown.halted && !shown.at_table && el("p.play", {}, "► Play is running"),
    shown.scene_halted && el("p.play.halted", {}, "■ A scene is halted"),
    shown.timers.length > 0 && section("Timers", shown.timers.map(timerRow)),
    shown.initiative.seats.length > 0 && initiative(shown.initiative),
    shown.duel && duel(shown.duel),
    shown.happened && section("Just now", shown.happened.map(textRow)),
    shown.rolls && section("Dice", shown.rolls.map(rollRow)),
    shown.entry && section(shown.entry.name, shown.entry.text.split(/\n+/).map(textRow)),
  ];
}

function section(heading, rows) {
  return el("section", {}, el("h2.group", {}, heading), el("div.card", {}, rows));
}

/** In range the laptop does the counting. */
function timerRow(timer) {
  const countsHere = feed.state !== "live" && !shown.halted && !timer.scene_halted;
  const left = timer.left - (countsHere ? secondsSince(feed.heard) : 0);
  const mark = timer.scene_halted ? "■ " : "";
  const time = left > 0 ? mark + countdown(left) : "TIME";
  return el("div.line", {}, el("strong", {}, timer.name), el("span.clock", {}, time));
}

function initiative({ turns, round }) {
  const rows = turns.map((turn) => {
    const name = el("div", {}, el("strong", {}, turn.title), el("p.quiet", {}, turn.notes));
    if (turn.has_turn) {
      return el("div.line.turn", {}, name, el("strong.fixed", {}, "◄ Their turn"));
    }
    return el("div.line", {}, name);
  });
  return section(round ? `Initiative, round ${round}` : "Initiative", rows);
}

function textRow(text) {
  return el("div.line", {}, el("p", {}, text));
}

function rollRow({ title, dice, result }) {
  const what = el("div", {}, el("strong", {}, title), el("p.quiet", {}, dice));
  return el("div.line", {}, what, el("strong", {}, result));
}

function duel(current) {
  const sides = current.sides.map((fighters, side) => {
    const lead = side === 0 ? current.lead : -current.lead;
    const names = fighters.map((who) => [el("strong", {}, who.name), el("p.quiet", {}, who.state)]);
    const ahead = !current.over && lead > 0 && el("strong.fixed", {}, `Ahead by ${lead}`);
    const dice = current.dice?.[side] && el("p", {}, `Rolled ${current.dice[side]}`);
    return el("div.line", {}, el("div", {}, names, dice), ahead);
  });
  return section(duelHeading(current), sides);
}

function duelHeading({ over, winner, round, terms, sides }) {
  if (!over) {
    return ["Duel", round && !shown.initiative.round && `round ${round}`, terms].filter(Boolean).join(", ");
  }
  if (!winner) {
    return "The duel is over";
  }
  const isASide = sides.some((side) => side.length > 1 && side[0].name === winner);
  return isASide ? `${winner}'s side wins` : `${winner} wins`;
}
