// The three suggestions.

const KIND_NAMES = { word: "word", morph: "word part" };
/** How many letters that are already typed stay in view when a suggestion has to be wrapped. */
const TYPED_IN_VIEW = 3;

class Suggestions {
  constructor(container, language, editor) {
    Object.assign(this, { container, language, editor });
    this.shown = [];
    /** Anything with `suggest(context)`, or null for no suggestions. */
    this.predictor = null;
    onPress(container, (button, byPointer) => {
      // A suggestion can be replaced under a finger by what the other thumb has typed.
      if (button.isConnected) this.take(Array.from(container.children).indexOf(button), byPointer ? "screen" : "device");
    });
    editor.area.addEventListener("keydown", (event) => {
      const digit = event.altKey && !event.ctrlKey && /^Digit([1-3])$/.exec(event.code);
      if (!digit || !this.shown[digit[1] - 1]) return;
      event.preventDefault();
      this.take(digit[1] - 1, "device");
    });
  }

  take(slot, source) {
    const suggestion = this.shown[slot];
    this.editor.focus();
    this.editor.take(suggestion, slot, source);
  }

  refresh() {
    const { editor, predictor } = this;
    this.shown = predictor && editor.canSuggest ? predictor.suggest(editor.before) : [];
    const buttons = this.shown.map((suggestion, slot) => this.button(suggestion, slot));
    this.container.replaceChildren(...buttons);
    this.fit();
    announce(this.shown.map((suggestion, slot) => `${slot + 1}: ${spoken(suggestion)}.`).join(" "));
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
      element("small", { lang: "en" }, KIND_NAMES[suggestion.kind]),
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

const spoken = (suggestion) => `${suggestion.display.replace(/…$/, "")}, ${KIND_NAMES[suggestion.kind]}`;
