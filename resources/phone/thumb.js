// Keeps a thumb from pressing what it didn't mean to: the second half of a double tap, or a row that has just moved.

const DOUBLE_TAP = 450; // Milliseconds, as are the others.
const LINGER = 700; // A thumb that has just lifted may be on its way back.
const REACTION = 400;

let isDown = false;
let liftedAt = -Infinity;
let lastRows = {};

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

/** Ignores taps on `list` for a moment if its rows aren't where they last were on this screen. */
export function pauseIfMoved(list, screen) {
  const rows = [...list.querySelectorAll("[data-row]")].map((row) => row.dataset.row).join();
  if (lastRows.screen === screen && !rows.startsWith(lastRows.rows)) {
    const { left, top, width, height } = list.getBoundingClientRect();
    shield(left, top, width, height, REACTION);
  }
  lastRows = { screen, rows };
}

function shieldTheSpot(click) {
  const byKeyboard = click.detail === 0;
  if (!byKeyboard && click.target.closest("button")) {
    shield(click.clientX - 24, click.clientY - 24, 48, 48, DOUBLE_TAP);
  }
}

/** An unseen patch that soaks up taps, whatever is drawn under it meanwhile. */
function shield(left, top, width, height, time) {
  const patch = document.createElement("div");
  patch.className = "shield";
  patch.onclick = () => {}; // Or the browser would pass the tap to the nearest button.
  Object.assign(patch.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  document.body.append(patch);
  setTimeout(() => patch.remove(), time);
}
