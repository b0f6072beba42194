// A referee's page: what it knows, which screen it is on, and the one way in which a screen makes a call.

import * as calls from "./calls.js";
import { callsScreen, lastCallStrip } from "./calls-screen.js";
import { characterScreen } from "./character-screen.js";
import { button, el } from "./dom.js";
import { dyingScreen } from "./dying-screen.js";
import { Feed } from "./feed.js";
import { Field } from "./field.js";
import { drawPage, everySecond, header, notice } from "./frame.js";
import { token } from "./laptop.js";
import { peopleScreen } from "./people-screen.js";
import { questionSheet } from "./question.js";
import { Sender } from "./sender.js";
import { standing } from "./standing.js";
import * as storage from "./storage.js";
import { pauseIfMoved, thumbIsNear, watchThumb } from "./thumb.js";
import { keepPageCurrent } from "./upkeep.js";

const SCREENS = { dying: dyingScreen, people: peopleScreen, character: characterScreen, calls: callsScreen };
const STORE_AFTER = 2000; // Milliseconds, so that a burst of news is one write.

export class Referee {
  /** The field that is on the screen. In a list, it lags behind the newest while a thumb is near. */
  field = Field.stored();
  /** Which screen, and whatever has been chosen on it so far. */
  view = { screen: "dying" };
  /** A line that is being typed, and the refused call that it `mends`, if any. It outlasts a change of screen. */
  draft = { text: "" };
  sceneId = storage.read(`scene/${token}`);

  feed = new Feed("/api/field", {
    reply: (reply) => this.#hear(reply),
    changed: () => this.update(),
    isBusy: () => calls.queue().length > 0,
  });
  sender = new Sender(this.feed, () => this.update());

  #newest = this.field;
  #question = null;
  #isStored = true;
  #storeTimer = null;

  start() {
    watchThumb(() => this.draw());
    addEventListener("storage", () => this.update());
    addEventListener("popstate", (event) => this.#show(event.state ?? { screen: "dying" }));
    addEventListener("pagehide", () => this.#store());
    document.addEventListener("visibilitychange", () => this.#store());
    addEventListener("beforeunload", (event) => wouldLoseACall() && event.preventDefault());
    history.replaceState(this.view, "");
    everySecond(() => this.#tick());
    this.feed.start();
  }

  /** Goes to a screen. The phone's Back button returns from a character. */
  go(screen, who = null) {
    if (screen === "character") {
      history.pushState({ screen, who }, "");
    } else {
      history.replaceState({ screen }, "");
    }
    this.#show({ screen, who });
  }

  choose(choices) {
    Object.assign(this.view, choices);
    this.draw();
  }

  chooseScene(id) {
    this.sceneId = id;
    storage.write(`scene/${token}`, id);
  }

  /** Each choice has a `label`, perhaps a `detail`, and what to do if it is `taken`. Null puts the question away. */
  ask(heading, choices) {
    this.#question = heading && { heading, choices };
    this.draw();
    document.querySelector(".sheet")?.focus();
  }

  call(words, body, timing) {
    calls.add(words, body, this.#newest, timing);
    this.update();
  }

  change(call, changes) {
    calls.change(call.key, changes);
    this.update();
  }

  /** After anything has changed. */
  update() {
    if (this.feed.state === "shut" && this.#newest) {
      this.#newest = null;
      Field.forget();
    }
    this.sender.sendNext();
    this.draw();
  }

  draw() {
    if (document.hidden) {
      return;
    }
    const holdsItsRows = thumbIsNear() && this.view.screen !== "character";
    if (!holdsItsRows || !this.field || !this.#newest) {
      this.field = this.#newest;
    }
    const title = this.field ? `${this.field.referee} · ${this.field.campaign}` : "GM Companion";
    const screen = this.field ? this.view.screen : "none";
    drawPage(
      header(title, this.feed, this.field?.heard),
      el("main", { "data-key": `${screen} ${this.view.who}` }, this.#contents()),
      this.field && el("footer", {}, screen !== "calls" && lastCallStrip(this), this.#tabs()),
      this.#question && questionSheet(this, this.#question),
    );
    if (!this.#question) {
      pauseIfMoved(document.querySelector("main"), `${screen} ${this.view.search}`);
    }
  }

  #contents() {
    if (this.field) {
      return SCREENS[this.view.screen](this);
    }
    if (this.feed.state === "shut") {
      const advice = "It was revoked, or the laptop has another campaign open. Ask the GM for a new QR code.";
      return [notice("Use the radio", advice), callsScreen(this)];
    }
    return [notice("Looking for the laptop…", "Check that this phone is on its Wi-Fi."), callsScreen(this)];
  }

  #tabs() {
    const tones = [...calls.mine(), ...calls.strays()].map((call) => standing(this, call).tone);
    const unsettled = tones.filter((tone) => tone === "pending" || tone === "bad");
    const dying = this.field.dying();
    return el(
      "nav",
      {},
      this.#tab("dying", "Dying", dying.length > 0 && el("span.badge.bad", {}, dying.length)),
      this.#tab("people", "People"),
      this.#tab("calls", "Calls", unsettled.length > 0 && callsBadge(unsettled)),
    );
  }

  #tab(screen, label, badge) {
    const attributes = { onclick: () => this.go(screen), "aria-current": this.view.screen === screen && "page" };
    return button(".tab", attributes, label, badge);
  }

  #show(view) {
    this.view = { ...view };
    this.#question = null;
    this.field = this.#newest;
    this.draw();
  }

  #hear(reply) {
    const isNews = reply.body.version !== this.#newest?.version;
    this.#newest = new Field(reply.body, reply.heard, this.#newest);
    this.#isStored = false;
    if (reply.body.whole) {
      this.#store();
    } else if (isNews) {
      this.#storeTimer ??= setTimeout(() => this.#store(), STORE_AFTER);
    }
    keepPageCurrent(reply, () => !wouldLoseACall());
  }

  #store() {
    clearTimeout(this.#storeTimer);
    this.#storeTimer = null;
    if (!this.#isStored) {
      this.#newest?.store();
      this.#isStored = true;
    }
  }

  #tick() {
    this.feed.checkTheClock();
    const isStill = this.view.screen === "people" && this.feed.state === "live";
    if (!isStill) {
      this.draw();
    }
  }
}

function callsBadge(tones) {
  if (tones.includes("bad")) {
    return el("span.badge.bad", {}, `${tones.length}!`);
  }
  return el("span.badge.pending", {}, tones.length);
}

function wouldLoseACall() {
  return calls.queue().some(calls.isOnlyInThisTab);
}
