// Keeps a thumb from pressing what it didn't mean to: the second half of a double tap, or a row that has just moved.

const DOUBLE_TAP = 450; // Milliseconds, as are the others.
const LINGER = 700; // A thumb that has just lifted may be on its way back.
const REACTION = 400;

let isDown = false;
let liftedAt = -Infinity;
let last = {};

/** `whenAway` is called once the thumb has left the glass. */
export function watchThumb(whenAway) {
  addEventListener("pointerdown", () => (isDown = true), true);
  for (const name of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(name, () => {
      isDown = false;
      liftedAt = performance.now();
      setTimeout(whenAway, LINGER + 20);
    });
  }
  addEventListener("click", shieldTheSpot, true);
}

/** While it is, lists keep their rows. */
export function thumbIsNear() {
  return isDown || performance.now() - liftedAt < LINGER;
}

/** For a moment, ignores taps from the first row of `list` that isn't what it last was on this screen. */
export function pauseIfMoved(list, screen) {
  const rows = [...list.querySelectorAll("[data-row]")];
  const earlier = last.screen === screen ? last.names : [];
  const moved = rows.find((row, place) => place < earlier.length && row.dataset.row !== earlier[place]);
  if (moved) {
    const box = list.getBoundingClientRect();
    const top = Math.max(box.top, moved.getBoundingClientRect().top);
    shield(box.left, top, box.width, Math.max(0, box.bottom - top), REACTION);
  }
  last = { screen, names: rows.map((row) => row.dataset.row) };
}

function shieldTheSpot(click) {
  const byKeyboard = click.detail === 0;
  if (!byKeyboard && click.target.closest("button")) {
    shield(click.clientX - 24, click.clientY - 24, 48, 48, DOUBLE_TAP);
  }
}

/** An unseen cover that soaks up taps, whatever is drawn under it meanwhile. */
function shield(left, top, width, height, time) {
  const cover = document.createElement("div");
  cover.className = "shield";
  cover.onclick = () => {}; // Or the browser would pass the tap to the nearest button.
  Object.assign(cover.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  document.body.append(cover);
  setTimeout(() => cover.remove(), time);
}
