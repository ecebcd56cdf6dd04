// The keys that answer a card. They go by a key's place, so they work on every layout.
"use strict";

document.addEventListener("keydown", (event) => {
  const { target, code } = event;
  if (!byId("tally") || event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
  const gaps = [...document.querySelectorAll(".cutter input")];
  if (gaps.length && ["ArrowLeft", "ArrowRight"].includes(code)) {
    const step = (code === "ArrowRight") === (document.querySelector(".cutter").dir === "ltr") ? 1 : -1;
    const place = gaps.indexOf(target);
    gaps.at(place < 0 ? Math.min(step, 0) : (place + step) % gaps.length).focus();
    return event.preventDefault();
  }
  if (code.endsWith("Enter") && target.matches("a, button")) return;
  const button = code && document.querySelector(`[data-key~="${code}"]`);
  if (!button) return;
  event.preventDefault();
  // A key that is held down must not answer cards that nobody has seen.
  if (!event.repeat) button.click();
});

// Nor must the second half of a double click.
const DOUBLE_CLICK_MILLISECONDS = 300;
let lastClick = -Infinity;
document.addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest(".answers button")) return;
  if (event.timeStamp - lastClick < DOUBLE_CLICK_MILLISECONDS && event.detail > 1) event.preventDefault();
  lastClick = event.timeStamp;
});
