// Everyone, as tiles, found by number or name.

import { button, el } from "./dom.js";
import { notice } from "./frame.js";
import { stateWords } from "./words.js";

const MOST_AT_FIRST = 100; // Hundreds of tiles would cost the battery at every piece of news.

export function peopleScreen(referee) {
  const { field, view } = referee;
  const found = matching(field.characters, view.search ?? "");
  const scene = !view.search && field.scene(referee.sceneId);
  const near = found.filter((who) => scene && who.scene === scene.id);
  const others = found.filter((who) => !scene || who.scene !== scene.id);
  const shown = view.showsAll ? others : others.slice(0, MOST_AT_FIRST);
  const showAll = () => referee.choose({ showsAll: true });
  return [
    searchBox(referee, found),
    near.length > 0 && [el("h2.group", {}, scene.name), tiles(referee, near), el("h2.group", {}, "Everyone else")],
    tiles(referee, shown),
    shown.length < others.length && button(".plain", { onclick: showAll }, `Show all ${found.length}`),
    found.length === 0 && notice("Nobody like that", "For a stranger, type the call under Calls, or use the radio."),
  ];
}

/** A number matches from its start. A name matches anywhere, whatever its capitals and accents. */
function matching(characters, search) {
  const wanted = plain(search).replace(/^#/, "");
  if (/^\d+$/.test(wanted)) {
    return characters.filter((who) => String(who.number).startsWith(String(Number(wanted))));
  }
  return characters.filter((who) => plain(who.name).includes(wanted));
}

function plain(text) {
  return text.normalize("NFD").replace(/\p{Mark}/gu, "").trim().toLowerCase();
}

function searchBox(referee, found) {
  const { byName, search } = referee.view;
  function openTheOne(event) {
    event.preventDefault();
    const who = found.length === 1 ? found[0] : found.find((each) => each.number === Number(search));
    if (who) {
      referee.go("character", who.id);
    }
  }
  function changeKeyboard() {
    referee.choose({ byName: !byName, search: "" });
    document.querySelector("input").focus();
  }
  const box = el("input", {
    "data-key": byName ? "name" : "number",
    type: "search",
    inputmode: byName ? "search" : "numeric",
    placeholder: byName ? "Find by name" : "Find by number",
    "aria-label": "Find by number or name",
    autocomplete: "off",
    autocorrect: "off",
    oninput: (event) => referee.choose({ search: event.target.value }),
  });
  const keyboard = button("", { onclick: changeKeyboard }, byName ? "Number" : "Name");
  return el("form.entry", { onsubmit: openTheOne }, box, keyboard);
}

function tiles(referee, characters) {
  const tile = (who) =>
    button(
      `.tile.${who.status}`,
      { "data-key": who.id, "data-row": who.id, onclick: () => referee.go("character", who.id) },
      el("span.number", {}, who.number),
      el("span.about", {}, el("strong", {}, who.name), el("span.state", {}, tileWords(who))),
    );
  return el("div.tiles", {}, characters.map(tile));
}

function tileWords(who) {
  return who.status === "standing" ? `${who.hp}/${who.max_hp} HP` : stateWords(who);
}
