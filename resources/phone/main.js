// Where the page starts: finds out whose link this is, and hands over to the referee's page or the players'.

import * as calls from "./calls.js";
import { Field } from "./field.js";
import { drawPage, header, notice } from "./frame.js";
import { request, token } from "./laptop.js";
import { startPlayers } from "./players.js";
import { Referee } from "./referee.js";

const RETRY = 4000; // Milliseconds.

async function start() {
  if (!/^[\w-]+$/.test(token)) {
    say("This is not a whole link", "Scan your QR code on the laptop.");
    return;
  }
  if (Field.stored() || calls.mine().length) {
    new Referee().start();
    return;
  }
  const reply = await request("/api/public");
  if (reply.headers?.get("X-Role") === "players") {
    startPlayers();
  } else if (reply.status === 200 || reply.status === 401) {
    new Referee().start(); // Which says so if the link is shut.
  } else {
    say("The laptop can't be reached", reply.body?.message ?? "Check that this phone is on its Wi-Fi. Trying again…");
    setTimeout(start, RETRY);
  }
}

function say(heading, advice) {
  drawPage(header("GM Companion", null), notice(heading, advice));
}

addEventListener("hashchange", () => location.reload()); // A tab serves one link for life.
start();
