// Asking for one word. The form takes the place of the text, because a dialog would put the page's keys out of reach.

const LONGEST_TYPED_WORD = 100;
const HIDDEN_BY_FORM = ["sheet", "suggestions", "writing-tools", "open-menu"];

class WordForm {
  constructor(desk, layout) {
    this.desk = desk;
    this.field = new Editor(byId("word"), layout);
    this.field.onChange = () => {
      this.complain("");
      this.fit();
    };
    // A phone's own keyboard may not name its Enter key, but it does say that it breaks the line.
    this.field.area.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      this.submit();
    });
    window.addEventListener("resize", () => this.fit());
    byId("word-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    onClick("word-cancel", () => this.close());
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.isComposing && !byId("word-form").hidden) this.close();
    });
  }

  /** `problemOf(word)` may give a further reason to refuse a word, and `accept` gets the word that passes. */
  open({ title, action, word, isSelected = false, problemOf = () => "", accept }) {
    const { selectionStart, selectionEnd } = this.desk.editor.area;
    Object.assign(this, { problemOf, accept, selectionInText: [selectionStart, selectionEnd] });
    byId("word-title").textContent = title;
    byId("word-accept").textContent = action;
    this.complain("");
    notify();
    this.show(true);
    this.field.reset(word);
    this.desk.lendKeys(this.field, () => this.submit());
    this.field.focus(isSelected ? 0 : word.length, word.length);
    this.fit();
  }

  /** The field grows with the word, so that all of it stays in view. */
  fit() {
    const { area } = this.field;
    area.style.height = "";
    area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
  }

  close() {
    this.show(false);
    this.desk.takeKeysBack();
    this.desk.editor.focus(...this.selectionInText);
  }

  show(isShown) {
    byId("word-form").hidden = !isShown;
    for (const id of HIDDEN_BY_FORM) byId(id).hidden = isShown;
  }

  submit() {
    const word = this.field.withSpaces(this.field.text).trim();
    const problem = problemAsWord(word) || this.problemOf(word);
    this.complain(problem);
    if (problem) return this.field.focus();
    this.close();
    this.accept(word);
  }

  complain(problem) {
    byId("word-problem").textContent = problem;
    this.field.area.setAttribute("aria-invalid", Boolean(problem));
    if (problem) byId("word-problem").scrollIntoView({ block: "nearest" });
  }
}

/** Why a file of corrections cannot hold this as a word, or "". Mongolian has a narrow space inside its words. */
function problemAsWord(word) {
  if (!hasLetter(word)) return say("needs-a-letter");
  if (/[^\S\u202f]|\p{Cc}/u.test(word)) return say("one-word-only");
  if (/\*|^#/.test(word)) return say("no-signs");
  if (Array.from(word).length > LONGEST_TYPED_WORD) return say("word-too-long", { count: LONGEST_TYPED_WORD });
  return "";
}
