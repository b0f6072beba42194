// A question with a few answers, which rises from the foot of the screen. Its answers don't change while it is open.

import { button, el } from "./dom.js";

export function questionSheet(referee, { heading, choices }) {
  const close = () => referee.ask(null);
  const answers = choices.map((choice) => {
    function take() {
      close();
      choice.taken();
      referee.draw();
    }
    return choiceButton(choice.label, choice.detail, take);
  });
  const sheet = el(
    "div.sheet",
    { role: "dialog", "aria-modal": "true", "aria-label": heading, tabindex: -1 },
    el("h2", {}, heading),
    el("div.choices", {}, answers),
    button(".plain", { onclick: close }, "Cancel"),
  );
  const handlers = {
    onclick: (event) => event.target === event.currentTarget && close(),
    onkeydown: (event) => event.key !== "Escape" || close(),
  };
  return el("div.backdrop", { "data-key": heading, ...handlers }, sheet);
}

export function choiceButton(label, detail, onclick) {
  return button(".choice", { onclick }, el("strong", {}, label), detail && el("span.quiet", {}, detail));
}
