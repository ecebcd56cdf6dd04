// Small wrappers around the browser. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let announcement;

/** Tell a screen reader. The wait lets it echo the key first, and skips what a quick typist has already passed. */
function announce(message) {
  clearTimeout(announcement);
  announcement = setTimeout(() => (byId("announcer").textContent = message), 400);
}

/** One value in `localStorage` or `sessionStorage`. Some browsers refuse both to a file, and the page works on. */
class Stored {
  constructor(area, key) {
    this.area = area;
    this.key = `morphkey ${key}`;
  }

  read() {
    try {
      return JSON.parse(window[this.area].getItem(this.key));
    } catch (refusal) {
      return null;
    }
  }

  /** Says whether the value was kept. Null removes it. */
  write(value) {
    try {
      if (value === null) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, JSON.stringify(value));
      return true;
    } catch (refusal) {
      return false;
    }
  }

  /** Call `changed` when another tab writes this value. */
  watch(changed) {
    window.addEventListener("storage", (event) => event.key === this.key && changed());
  }
}

const REPEAT_AFTER = 450;
const REPEAT_EVERY = 70;
const CLICK_FOLLOWS_WITHIN = 600;

/**
 * Call `press(button, byPointer)` for the buttons in a container, without taking the focus from the text.
 *
 * Clicks alone will not do: a browser sends none for touches that overlap, as those of two quick thumbs do.
 */
function onPress(container, press) {
  let held = null;
  let releasedAt = -Infinity;

  function release(counts) {
    if (!held) return;
    const { button, timer, repeated } = held;
    held = null;
    clearTimeout(timer);
    button.classList.remove("pressed");
    releasedAt = performance.now();
    if (counts && !repeated) press(button, true);
  }

  function repeat() {
    held.repeated = true;
    held.timer = setTimeout(repeat, REPEAT_EVERY);
    press(held.button, true);
  }

  container.addEventListener("pointerdown", (event) => {
    const button = event.target.closest("button");
    if (!button || event.button) return;
    release(true);
    held = { button, pointer: event.pointerId };
    button.classList.add("pressed");
    if ("repeats" in button.dataset) held.timer = setTimeout(repeat, REPEAT_AFTER);
  });
  window.addEventListener("pointerup", (event) => {
    if (held && held.pointer === event.pointerId) release(held.button.contains(event.target));
  });
  window.addEventListener("pointercancel", () => release(false));
  window.addEventListener("blur", () => release(false));
  container.addEventListener("mousedown", (event) => event.preventDefault());
  // Or a click would follow, on whatever the press has put under the finger.
  container.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  container.addEventListener("contextmenu", (event) => event.preventDefault());

  // Enter, Space and screen readers click without a pointer.
  container.addEventListener("keydown", () => (releasedAt = -Infinity));
  container.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button && performance.now() - releasedAt > CLICK_FOLLOWS_WITHIN) press(button, false);
  });
}
