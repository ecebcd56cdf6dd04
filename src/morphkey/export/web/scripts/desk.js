// The text, its suggestions and its keys. Free writing and a trial take turns at them.

class Desk {
  constructor({ layout, language, embedded }, keyboard) {
    const area = byId("text");
    this.embedded = embedded;
    this.editor = new Editor(area, layout, keyboard);
    this.keys = new Keys(byId("keys"), layout, language, this.editor);
    this.suggestions = new Suggestions(byId("suggestions"), language, this.editor, this.keys);
    this.seen = null;
    /** Shift as it was at the last tap, and whether that tap has just been taken back. */
    this.lastTap = { shift: "off", isUndone: false };
    this.onMove = () => {};
    this.editor.onMove = () => this.follow();
    this.keys.onShift = () => this.suggestions.draw();
    area.setAttribute("autocapitalize", { none: "off", sentences: "sentences", all: "characters" }[layout.capitals]);

    const choice = new Stored("localStorage", "own keyboard");
    this.useOwnKeyboard(choice.read() === true);
    onClick("own-keyboard", () => {
      this.useOwnKeyboard(!byId("keys").hidden);
      choice.write(byId("keys").hidden || null);
      // A phone looks at the input mode only when the focus arrives.
      this.keys.editor.area.blur();
      this.keys.editor.focus();
    });
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.querySelector(".close").addEventListener("click", () => this.close(dialog));
      dialog.addEventListener("cancel", (event) => {
        event.preventDefault();
        this.close(dialog);
      });
      dialog.addEventListener("close", () => this.keys.editor.focus());
    }
    window.visualViewport.addEventListener("resize", fitToScreen);
    fitToScreen();
    // Turning the phone, or opening its keyboard, changes the room for the text and for the suggestions.
    new ResizeObserver(() => showCaret(area)).observe(area);
    new ResizeObserver(() => this.suggestions.draw()).observe(byId("suggestions"));
  }

  useOwnKeyboard(own) {
    byId("keys").hidden = own;
    byId("own-keyboard").setAttribute("aria-pressed", own);
    this.keys.editor.area.inputMode = own ? "text" : "none";
  }

  /** Let the keys write into another field. What is typed there begins no sentence, so it gets no capital. */
  lendKeys(editor, onEnter) {
    this.onEnterInText = this.keys.onEnter;
    this.pointKeysAt(editor, onEnter);
    this.keys.spendShift();
  }

  takeKeysBack() {
    this.pointKeysAt(this.editor, this.onEnterInText);
    this.keys.follow();
  }

  pointKeysAt(editor, onEnter) {
    Object.assign(this.keys, { editor, onEnter });
    this.keys.show("letters");
    this.useOwnKeyboard(byId("keys").hidden);
  }

  /** The close event comes late enough for a quick key to be lost, so the focus goes back at once. */
  close(dialog) {
    const { selectionStart, selectionEnd } = this.editor.area;
    dialog.close();
    this.editor.focus(selectionStart, selectionEnd);
  }

  /** Hand the desk over. `predictor` may be null, for no suggestions. */
  open({ predictor, text, onChange, onEnter, onMove = () => {}, onHold = null }) {
    Object.assign(this.suggestions, { predictor, onHold });
    this.editor.onChange = (change) => {
      notify();
      onChange(change);
      this.lastTap.isUndone = Boolean(change.undo);
      if (change.kind !== "tap") return;
      this.lastTap.shift = this.keys.shift;
      this.keys.spendShift();
    };
    this.keys.onEnter = onEnter;
    this.onMove = onMove;
    this.seen = null;
    this.editor.reset(text);
    // In a frame, the focus belongs to the page around it until the person comes here.
    if (!this.embedded) this.editor.focus();
  }

  /** Browsers report one move several times, and rebuilding a suggestion under a finger would lose the tap. */
  follow() {
    const { editor } = this;
    const state = JSON.stringify([editor.caret, editor.before, editor.after, editor.canSuggest]);
    if (state === this.seen) return;
    this.seen = state;
    this.onMove();
    this.keys.follow();
    // Or the suggestions would come back in other capitals.
    if (this.lastTap.isUndone) this.keys.setShift(this.lastTap.shift);
    this.lastTap.isUndone = false;
    this.suggestions.refresh();
    if (editor.area.selectionStart === editor.caret) showCaret(editor.area);
  }
}

/** A browser follows the caret only for its own keyboard. A hidden copy of the text shows where the caret is. */
function showCaret(area) {
  const { value, selectionEnd, scrollHeight, clientHeight } = area;
  if (scrollHeight <= clientHeight) return;
  if (selectionEnd === value.length) return void (area.scrollTop = scrollHeight);
  const rest = element("span", {}, value.slice(selectionEnd, selectionEnd + 100));
  const copy = byId("text-copy");
  copy.style.width = `${area.clientWidth}px`;
  copy.replaceChildren(value.slice(0, selectionEnd), rest);
  const line = parseFloat(getComputedStyle(area).lineHeight);
  const middle = rest.offsetTop + line / 2.5;
  copy.replaceChildren();
  const margin = Math.min(line, clientHeight) / 2;
  area.scrollTop = Math.min(Math.max(area.scrollTop, middle + margin - clientHeight), middle - margin);
}

/** Keep the suggestions just above the phone's own keyboard, which an iPhone lays over the page. */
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
  byId("page").dataset.showing = ids[ids.length - 1];
  notify();
  const heading = byId(ids[0]).querySelector("h2");
  if (heading) heading.focus();
}
