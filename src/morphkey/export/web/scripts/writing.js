// Free writing: the count of keystrokes saved, learning, clear and copy.

const size = (text) => Array.from(text.normalize("NFC")).length;

class Writing {
  constructor(desk, keyboard, name) {
    this.editor = desk.editor;
    const session = keyboard.session();
    this.learning = new Learning(session, name, () => desk.suggestions.refresh());
    // Phones close a tab that is out of sight, and would take a half-written message with it.
    this.draft = new Stored("sessionStorage", `draft ${name}`);
    const { text, ...state } = this.draft.read() || { text: "", ...blankState() };
    this.state = state;
    this.cleared = null;

    byId("clear").addEventListener("click", () => this.clearOrUndo());
    byId("copy").addEventListener("click", () => this.copy());
    byId("open-menu").hidden = false;
    showOnly("desk", "writing-tools");
    desk.open({
      predictor: session,
      text,
      onChange: (change) => this.changed(change),
      onEnter: () => this.editor.type("\n", "screen"),
    });
    this.update();
  }

  /** As in `morphkey evaluate`, a key and a tap cost one keystroke each. So does a backspace. Pasting is not counted. */
  changed({ kind, removed, inserted }) {
    const { state, editor } = this;
    const growth = size(inserted) - size(removed);
    const isKeystroke = kind !== "edit" && kind !== "paste";
    if (isKeystroke) state.keystrokes++;
    state.characters = Math.max(0, state.characters + (isKeystroke ? growth : Math.min(0, growth)));
    if (!editor.text) this.state = blankState();
    if (kind === "paste") this.passOver();
    else if (/\s/.test(inserted)) this.learnFinished(editor.before, inserted);
    this.cleared = null;
    this.update();
  }

  /** A sentence is finished by the space after its stop, so that the dots of an address finish none. */
  learnFinished(text, inserted) {
    const last = Array.from(text.matchAll(SENTENCE_END)).pop();
    if (!last || last.index + last[0].length <= text.length - inserted.length) return;
    this.learn(text.slice(0, last.index).split(SENTENCE_END).pop() + last[0]);
  }

  learn(sentence) {
    const key = lettersOf(sentence);
    if (!key || this.state.met.includes(key)) return;
    this.state.met.push(key);
    this.learning.learn(sentence);
  }

  /** Pasted text is someone else's: its last sentence is not learned when the writer goes on after it. */
  passOver() {
    this.state.met.push(lettersOf(this.editor.before.trimEnd().split(SENTENCE_END).pop()));
  }

  clearOrUndo() {
    const restored = this.cleared || { text: "", state: blankState() };
    this.cleared = this.cleared ? null : { text: this.editor.text, state: this.state };
    this.state = restored.state;
    this.editor.reset(restored.text);
    this.editor.focus();
    this.update();
  }

  async copy() {
    const text = this.editor.text.trimEnd();
    // A message often has no final stop. Copying it is what finishes it.
    this.learn(text.slice(-READ_BACK).split(SENTENCE_END).pop());
    this.update();
    let outcome = "Copied";
    try {
      await navigator.clipboard.writeText(text);
    } catch (refusal) {
      // Android opens an attachment at an address to which it lends no clipboard, but copies a selection there.
      this.editor.area.select();
      if (document.execCommand("copy")) this.editor.area.selectionStart = this.editor.text.length;
      else outcome = "Selected";
    }
    this.editor.focus();
    byId("copy").textContent = outcome;
    announce(outcome);
    setTimeout(() => (byId("copy").textContent = "Copy"), 1500);
  }

  update() {
    const { text } = this.editor;
    const { characters, keystrokes } = this.state;
    const saved = Math.max(0, characters - keystrokes);
    byId("saved").textContent = `${plural(saved, "keystroke")} saved`;
    byId("saved-detail").textContent = saved
      ? `${Math.round((100 * saved) / characters)}% of ${plural(characters, "character")}`
      : "Tap a suggestion";
    byId("clear").textContent = this.cleared ? "Undo" : "Clear";
    byId("clear").disabled = !text && !this.cleared;
    byId("copy").disabled = !text.trim();
    this.draft.write(text ? { text, ...this.state } : null);
  }
}

/** `met` has the sentences of this text that must not be learned again. */
const blankState = () => ({ characters: 0, keystrokes: 0, met: [] });
const lettersOf = (sentence) => sentence.replace(/[^\p{L}\p{M}]/gu, "");
