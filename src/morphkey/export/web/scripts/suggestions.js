// The three suggestions.

/** How many letters that are already typed stay in view when a suggestion has to be wrapped. */
const TYPED_IN_VIEW = 3;
/** A finger that lands again so soon and so near, in milliseconds and pixels, has had no time to read what is new. */
const DOUBLE_TAP = { time: 350, distance: 40 };

class Suggestions {
  constructor(container, language, editor, keys) {
    Object.assign(this, { container, language, editor, keys });
    /** As the predictor gave them, and as they are shown after Shift has had its say. */
    this.offered = [];
    this.shown = [];
    /** Anything with `suggest(context, touches)`, or null for no suggestions. */
    this.predictor = null;
    /** Gets a suggestion that is held, or is null where holding is just a slow tap. */
    this.onHold = null;
    /** Where the last tap landed, and when it ended. */
    this.lastTap = null;
    // A suggestion can be replaced under a finger by what the other thumb has typed, and then has no slot.
    const slotOf = (button) => Array.from(container.children).indexOf(button);
    onPress(container, {
      press: (button, point) => this.isSecondTap(point) || this.take(slotOf(button), point ? "screen" : "device"),
      hold: (button) => this.hold(slotOf(button)),
      slidingCancels: true,
    });
    container.addEventListener("keydown", (event) => {
      if (event.key === "Delete" || event.key === "Backspace") this.hold(slotOf(event.target));
    });
    editor.area.addEventListener("keydown", (event) => {
      const digit = event.altKey && !event.ctrlKey && /^Digit([1-3])$/.exec(event.code);
      if (!digit || !this.shown[digit[1] - 1]) return;
      event.preventDefault();
      if (!event.repeat) this.take(digit[1] - 1, "device");
    });
  }

  isSecondTap(point) {
    const first = this.lastTap;
    this.lastTap = point && { ...point, time: performance.now() };
    if (!point || !first || !this.editor.recent.tap) return false;
    const isNear = Math.hypot(point.x - first.x, point.y - first.y) < DOUBLE_TAP.distance;
    return isNear && point.time - first.time < DOUBLE_TAP.time;
  }

  take(slot, source) {
    const suggestion = this.shown[slot];
    if (!suggestion) return;
    this.editor.focus();
    this.editor.take(suggestion, slot, source);
  }

  hold(slot) {
    if (!this.onHold || !this.shown[slot]) return false;
    this.onHold(this.shown[slot]);
    return true;
  }

  refresh() {
    const { editor, predictor } = this;
    this.offered = predictor && editor.canSuggest ? predictor.suggest(editor.before, editor.recent.touches) : [];
    this.draw();
  }

  draw() {
    const { editor, keys } = this;
    const cased = this.offered.map((each) => recased(each, editor.before, (word) => keys.withShift(word)));
    this.shown = cased.filter((each) => each.delete || editor.insertion(each));
    this.container.replaceChildren(...this.shown.map((suggestion, slot) => this.button(suggestion, slot)));
    this.fit();
    announce(this.shown.map((suggestion, slot) => `${slot + 1}: ${spoken(suggestion)}.`).join(" "));
  }

  /** A person who has zoomed in, or whose own keyboard covers the page, may not see it. */
  isInView(slot) {
    const box = this.container.children[slot].getBoundingClientRect();
    const { offsetLeft, offsetTop, width, height } = window.visualViewport;
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const isOnScreen = x > offsetLeft && x < offsetLeft + width && y > offsetTop && y < offsetTop + height;
    return isOnScreen && this.container.contains(document.elementFromPoint(x, y));
  }

  button(suggestion, slot) {
    const letters = graphemes(suggestion.display);
    const added = suggestion.insert.trim() + (suggestion.kind === "morph" ? "…" : "");
    // A mark that joins the last typed letter makes that letter new too.
    const typed = letters.slice(0, Math.max(0, letters.length - graphemes(added).length));
    const word = element(
      "span",
      { translate: "no" },
      element("span", { class: "typed" }, typed.join("")),
      element("span", { class: "added" }, letters.slice(typed.length).join("")),
    );
    return element(
      "button",
      {
        class: suggestion.kind,
        lang: this.language,
        "aria-label": spoken(suggestion),
        "aria-keyshortcuts": `Alt+${slot + 1}`,
      },
      element("span", { class: "line" }, word),
      element("small", { lang: labels.language }, kindName(suggestion)),
    );
  }

  /** Words are often wider than a third of a phone. What is typed fades out of view; what a tap adds never does. */
  fit() {
    for (const button of this.container.children) {
      const [line, typed, added] = [".line", ".typed", ".added"].map((part) => button.querySelector(part));
      const fits = () => typed.offsetWidth + added.offsetWidth <= line.offsetWidth;
      const canClip = () => added.offsetWidth < 0.8 * line.offsetWidth;
      if (fits()) continue;
      const canClipAtFullSize = canClip();
      button.classList.add("smaller");
      if (fits()) continue;
      button.classList.toggle("smaller", !canClipAtFullSize);
      const letters = graphemes(typed.textContent);
      if (canClip()) {
        button.classList.add("clipped");
      } else {
        button.classList.add("wrapped");
        if (letters.length > TYPED_IN_VIEW + 1) typed.textContent = "…" + letters.slice(-TYPED_IN_VIEW).join("");
      }
    }
  }
}

const wordOf = ({ display }) => display.replace(/…$/, "");
const kindName = ({ kind }) => say(kind === "word" ? "word" : "word-part");
const spoken = (suggestion) => `${wordOf(suggestion)}, ${kindName(suggestion)}`;

/** The suggestion with its whole word in other capitals, which may mean rewriting letters that are already typed. */
function recased(suggestion, before, change) {
  const [word, cased] = [wordOf(suggestion), change(wordOf(suggestion))];
  if (cased === word) return suggestion;
  const old = Array.from(before);
  const result = old.slice(0, old.length - suggestion.delete).join("") + suggestion.insert;
  const start = result.lastIndexOf(word);
  const now = Array.from(result.slice(0, start) + cased + result.slice(start + word.length));
  let kept = 0;
  while (kept < old.length && old[kept] === now[kept]) kept++;
  const display = cased + suggestion.display.slice(word.length);
  return { ...suggestion, display, delete: old.length - kept, insert: now.slice(kept).join("") };
}
