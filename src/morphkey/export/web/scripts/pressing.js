// Presses on keys and suggestions, which must never take the focus from the text.

const HOLD_AFTER = 500;
const REPEAT_EVERY = 70;
const CLICK_FOLLOWS_WITHIN = 600;

/**
 * Listen to the buttons in a container. Clicks alone will not do: a browser sends none for touches that overlap, as
 * those of two quick thumbs do.
 *
 * `press(button, point)` gets the place and time at which the pointer landed, or null if there was no pointer.
 * `hold(button)` says whether holding did something in its place. A button marked `data-repeats` is pressed again and
 * again while held. With `slidingCancels`, a finger that lifts outside its button presses nothing.
 */
function onPress(container, { press, hold = () => false, slidingCancels = false }) {
  let held = null;
  let releasedAt = -Infinity;

  function release(counts) {
    if (!held) return;
    const { button, point, timer, isSpent } = held;
    held = null;
    clearTimeout(timer);
    button.classList.remove("pressed");
    releasedAt = performance.now();
    if (counts && !isSpent) press(button, point);
  }

  function keepHolding() {
    const { button, point, isOn } = held;
    if ("repeats" in button.dataset) {
      held.isSpent = true;
      held.timer = setTimeout(keepHolding, REPEAT_EVERY);
      press(button, point);
    } else if (isOn && hold(button)) {
      release(false);
    }
  }

  /** Says whether the event is of the pointer that holds a button. */
  function follow(event) {
    if (!held || held.pointer !== event.pointerId) return false;
    // A touch's events all go to the element on which it began, so only its place shows that it has left.
    const isTouch = event.pointerType !== "mouse";
    held.isOn = (isTouch && !slidingCancels) || held.button.contains(document.elementFromPoint(event.x, event.y));
    held.button.classList.toggle("pressed", held.isOn);
    return true;
  }

  container.addEventListener("pointerdown", (event) => {
    const button = event.target.closest("button");
    if (!button || event.button) return;
    release(held && held.isOn);
    const timer = setTimeout(keepHolding, HOLD_AFTER);
    const point = { x: event.x, y: event.y, time: event.timeStamp };
    held = { button, timer, pointer: event.pointerId, point, isOn: true };
    button.classList.add("pressed");
  });
  window.addEventListener("pointermove", follow);
  window.addEventListener("pointerup", (event) => follow(event) && release(held.isOn));
  window.addEventListener("pointercancel", () => release(false));
  window.addEventListener("blur", () => release(false));
  container.addEventListener("mousedown", (event) => event.preventDefault());
  // Or a click would follow, on whatever the press has put under the finger.
  container.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // The right button and the menu key do what holding does.
  container.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const button = event.target.closest("button");
    if (button && hold(button)) release(false);
  });

  // Enter, Space and screen readers click without a pointer.
  container.addEventListener("keydown", () => (releasedAt = -Infinity));
  container.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button && performance.now() - releasedAt > CLICK_FOLLOWS_WITHIN) press(button, null);
  });
}
