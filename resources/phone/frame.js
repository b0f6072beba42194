// What the referees' page and the players' share: the header, the two looks, and the tick.

import { button, el, patch } from "./dom.js";
import * as storage from "./storage.js";
import { countdown, secondsSince } from "./time.js";

const root = document.documentElement;

root.dataset.look = storage.read("look") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "sun");

export function drawPage(...parts) {
  patch(document.getElementById("page"), parts.filter(Boolean));
}

/** Calls `tick` once a second, but never while the page is out of sight. */
export function everySecond(tick) {
  let timer = null;
  function follow() {
    clearInterval(timer);
    if (!document.hidden) {
      timer = setInterval(tick, 1000);
    }
  }
  document.addEventListener("visibilitychange", follow);
  follow();
}

/** `heard`: when what is on the screen came from the laptop. */
export function header(title, feed, heard = feed?.heard) {
  return el(
    `header.${feed?.state ?? ""}`,
    {},
    el("div.identity", {}, el("h1", {}, title), feed && el("p.range", {}, rangeWords(feed, heard))),
    button(".look", { onclick: changeLook, "aria-label": "Change between the sun and dark looks" }, "◐"),
  );
}

export function notice(heading, advice) {
  return el("div.empty", {}, el("h2", {}, heading), el("p", {}, advice));
}

function rangeWords(feed, heard) {
  if (feed.state === "live") {
    return "● In range";
  }
  if (feed.state === "shut") {
    return "✕ This link no longer works";
  }
  const age = heard ? ` · ${countdown(Math.floor(secondsSince(heard)))} old` : "";
  if (feed.state === "connecting") {
    return `○ Connecting${age}`;
  }
  return feed.trouble ? `▲ Laptop is busy${age}` : `▲ Out of range${age}`;
}

function changeLook() {
  root.dataset.look = root.dataset.look === "dark" ? "sun" : "dark";
  storage.write("look", root.dataset.look);
}
