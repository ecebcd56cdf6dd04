// The text, its suggestions and its keys. Free writing and a trial take turns at them.

class Desk {
  constructor({ layout, language }) {
    const area = byId("text");
    this.editor = new Editor(area, layout.letterSigns);
    this.suggestions = new Suggestions(byId("suggestions"), language, this.editor);
    this.keys = new Keys(byId("keys"), layout, language, this.editor);
    this.seen = null;
    this.editor.onMove = () => this.follow();
    area.setAttribute("autocapitalize", { none: "off", sentences: "sentences", all: "characters" }[layout.capitals]);

    const choice = new Stored("localStorage", "own keyboard");
    this.useOwnKeyboard(choice.read() === true);
    byId("own-keyboard").addEventListener("click", () => {
      this.useOwnKeyboard(!byId("keys").hidden);
      choice.write(byId("keys").hidden || null);
      // A phone looks at the input mode only when the focus arrives.
      area.blur();
      this.editor.focus();
    });
    window.visualViewport.addEventListener("resize", fitToScreen);
    fitToScreen();
  }

  useOwnKeyboard(own) {
    byId("keys").hidden = own;
    byId("own-keyboard").setAttribute("aria-pressed", own);
    this.editor.area.inputMode = own ? "text" : "none";
  }

  /** Hand the desk over. `predictor` may be null, for no suggestions. */
  open({ predictor, text, onChange, onEnter }) {
    this.suggestions.predictor = predictor;
    this.editor.onChange = onChange;
    this.keys.onEnter = onEnter;
    this.seen = null;
    this.editor.reset(text);
    this.editor.focus();
  }

  /** Browsers report one move several times, and rebuilding a suggestion under a finger would lose the tap. */
  follow() {
    const state = `${this.editor.canSuggest} ${this.editor.before}`;
    if (state === this.seen) return;
    this.seen = state;
    this.suggestions.refresh();
    this.keys.follow();
  }
}

/** Keep the suggestions just above the phone's own keyboard, which on an iPhone covers the page without shrinking it. */
function fitToScreen() {
  const { height, scale } = window.visualViewport;
  document.documentElement.style.setProperty("--height", `${Math.round(height * scale)}px`);
  if (scale === 1) window.scrollTo(0, 0);
}

/** Show these parts of the page and hide the others. */
function showOnly(...ids) {
  for (const id of ["welcome", "rating", "thanks", "desk", "prompt", "writing-tools", "trial-tools"]) {
    byId(id).hidden = !ids.includes(id);
  }
  const heading = byId(ids[0]).querySelector("h2");
  if (heading) heading.focus();
}
