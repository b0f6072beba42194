// How long ago something was, by three clocks that each have a fault.
//
// The phone's wall clock may be wrong, which doesn't matter, or be changed, which does. Its ticks are never changed,
// but stop while it is locked and start again with the page. The laptop's clock is heard only in range.

const AGREEING = 4000; // Milliseconds. The laptop gives its time to the second.
const NOT_WORTH_ASKING = 15_000;
const THIS_PAGE = Math.random();

/** This moment or an earlier one, in a form that can be stored. */
export function stamp(secondsAgo = 0) {
  const ago = secondsAgo * 1000;
  return { wall: Date.now() - ago, ticks: performance.now() - ago, page: THIS_PAGE };
}

/** For showing. If the clocks disagree it is the longer, so that no countdown promises time that has gone. */
export function secondsSince(then) {
  return Math.max(Date.now() - then.wall, ticksSince(then)) / 1000;
}

/** Both stamps have the `laptop`'s time, which orders those of different tabs. */
export function isBefore(one, other) {
  return one.page === other.page ? one.ticks <= other.ticks : one.laptop <= other.laptop;
}

/** The phone has neither slept nor had its clock changed. */
export function isUnbrokenSince(then) {
  return then.page === THIS_PAGE && Math.abs(Date.now() - then.wall - ticksSince(then)) < AGREEING;
}

/**
 * How many seconds ago a call was tapped: one answer, or two if a clock was changed and only the referee can tell.
 * `before` and `now` are stamps with the `laptop`'s time, from the last reply before the tap and from a fresh one.
 */
export function possibleAges(tapped, before, now) {
  const byPhone = Date.now() - tapped.wall;
  if (isUnbrokenSince(tapped)) {
    return [Math.max(0, byPhone) / 1000];
  }
  const outOfTouch = now.laptop + ticksSince(now) - before.laptop;
  const byLaptop = outOfTouch - (tapped.wall - before.wall);
  if (Math.abs(byPhone - byLaptop) < AGREEING) {
    return [Math.max(0, byPhone) / 1000];
  }
  // The laptop is right if the phone's clock was changed after the tap, and the phone is right if it was before.
  const both = [byLaptop, byPhone];
  const fitting = both.filter((age) => age > ticksSince(tapped) - AGREEING && age < outOfTouch + AGREEING);
  const ages = (fitting.length ? fitting : both).map((age) => Math.max(0, age));
  if (Math.max(...ages) - Math.min(...ages) < NOT_WORTH_ASKING) {
    return [Math.max(...ages) / 1000];
  }
  return ages.map((age) => age / 1000);
}

/** `4:05` or `1:30:00`, rounded up as on the laptop. */
export function countdown(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  if (hours >= 24) {
    return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  }
  if (hours) {
    return `${hours}:${twoDigits(minutes)}:${twoDigits(whole % 60)}`;
  }
  return `${minutes}:${twoDigits(whole % 60)}`;
}

/** `40 s`, `4 min` or `1 h 5 min`, rounded down. */
export function span(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) {
    return `${Math.floor(seconds)} s`;
  }
  if (minutes < 60) {
    return `${minutes} min`;
  }
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The least that can have passed. */
function ticksSince(then) {
  return then.page === THIS_PAGE ? performance.now() - then.ticks : 0;
}

function twoDigits(number) {
  return String(number).padStart(2, "0");
}
