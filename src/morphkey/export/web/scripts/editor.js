// The text area. Whichever keyboard makes a change, it is reported in the same form.

const GRAPHEMES = new Intl.Segmenter(undefined, { granularity: "grapheme" });
const graphemes = (text) => Array.from(GRAPHEMES.segment(text), (found) => found.segment);
const CLOSING = /^[\p{Terminal_Punctuation}\p{Pe}…”»]$/u;
const SENTENCE_END = /[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}"']*\s+|\n\s*/gu;
/** More than the runtime reads, and few enough that a long text slows nothing. */
const READ_BACK = 2000;

class Editor {
  /** `letterSigns` look like punctuation but may begin a word in this language. */
  constructor(area, letterSigns) {
    this.area = area;
    this.letterSigns = letterSigns;
    /**
     * Gets {kind, source, before, removed, inserted}. The kind is key, tap, backspace, paste, or edit for all else,
     * such as undo. The source is screen or device. `before` is the text that stood before the caret.
     */
    this.onChange = () => {};
    /** Called after any change of the text or the caret. */
    this.onMove = () => {};
    this.known = "";
    this.caretWas = [0, 0];
    /** The offset after a space that a tap added, for as long as nothing else has happened. */
    this.givenSpace = -1;
    this.busy = false;
    this.composing = false;

    area.addEventListener("beforeinput", (event) => this.beforeInput(event));
    area.addEventListener("input", (event) => this.busy || this.afterInput(event));
    area.addEventListener("compositionstart", () => (this.composing = true));
    area.addEventListener("compositionend", () => (this.composing = false));
    document.addEventListener("selectionchange", () => this.onMove());
  }

  get text() {
    return this.area.value;
  }

  get before() {
    return this.upTo(this.area.selectionStart);
  }

  upTo(offset, text = this.text) {
    return text.slice(Math.max(0, offset - READ_BACK), offset);
  }

  /** Whether a suggestion would fit here: nothing is selected, and the caret is not inside a word. */
  get canSuggest() {
    const { selectionStart, selectionEnd } = this.area;
    return selectionStart === selectionEnd && !/^[\p{L}\p{M}]/u.test(this.text.slice(selectionEnd, selectionEnd + 2));
  }

  get startsSentence() {
    return !/[\p{L}\p{N}]/u.test(this.before.split(SENTENCE_END).pop());
  }

  reset(text) {
    this.endComposition();
    this.area.value = this.known = text;
    this.givenSpace = -1;
    this.onMove();
  }

  focus() {
    this.area.focus({ preventScroll: true });
  }

  /** A key. After a tapped word, closing punctuation goes before the space, and a space is not doubled. */
  type(key, source) {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const change = { kind: "key", source };
    if (!this.meetsGivenSpace(key)) this.replace(start, end, key, change, false);
    else if (key === " " || key === "\n") this.replace(start - 1, end, key, change, false);
    else this.replace(start - 1, end, key + " ", change, true);
  }

  backspace() {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const last = start === end ? graphemes(this.before.slice(-64)).pop() || "" : "";
    if (start - last.length < end) this.replace(start - last.length, end, "", { kind: "backspace", source: "screen" }, false);
  }

  take(suggestion, slot, source) {
    const caret = this.area.selectionStart;
    const removed = suggestion.delete ? Array.from(this.before).slice(-suggestion.delete).join("") : "";
    const isWord = suggestion.kind === "word";
    const end = caret + (isWord && this.text[caret] === " " ? 1 : 0);
    const addsSpace = isWord && end === caret;
    this.replace(caret - removed.length, end, suggestion.insert, { kind: "tap", source, slot }, addsSpace);
  }

  meetsGivenSpace(key) {
    const { selectionStart: start, selectionEnd: end } = this.area;
    if (start !== this.givenSpace || end !== start || this.letterSigns.includes(key)) return false;
    const closesQuotation = key === '"' && this.before.split("\n").pop().split('"').length % 2 === 0;
    return key === " " || key === "\n" || closesQuotation || CLOSING.test(key);
  }

  replace(start, end, inserted, change, givesSpace) {
    const { area } = this;
    const before = this.before;
    const removed = this.text.slice(start, end);
    this.busy = true;
    this.endComposition();
    if (document.activeElement === area) {
      // The one way to edit that keeps undo working and scrolls the caret into view.
      area.setSelectionRange(start, end);
      document.execCommand(inserted ? "insertText" : "delete", false, inserted);
    } else {
      area.setRangeText(inserted, start, end, "end");
    }
    this.busy = false;
    this.givenSpace = givesSpace ? start + inserted.length : -1;
    this.report({ ...change, before, removed, inserted });
  }

  /** A phone's keyboard that is still composing a word would write it again over a suggestion. */
  endComposition() {
    if (!this.composing) return;
    this.area.blur();
    this.focus();
    this.composing = false;
  }

  beforeInput(event) {
    if (this.busy) return;
    this.caretWas = [this.area.selectionStart, this.area.selectionEnd];
    const key = { insertText: event.data, insertLineBreak: "\n" }[event.inputType];
    if (key && event.cancelable && this.meetsGivenSpace(key)) {
      event.preventDefault();
      this.type(key, "device");
    }
  }

  /** Keyboards that compose rewrite the whole word for each key, so the change is found by comparing texts. */
  afterInput(event) {
    const [old, now] = [this.known, this.text];
    const shorter = Math.min(old.length, now.length);
    const mostAfter = Math.min(shorter, now.length - this.area.selectionEnd);
    let after = 0;
    while (after < mostAfter && old[old.length - 1 - after] === now[now.length - 1 - after]) after++;
    let start = 0;
    while (start < shorter - after && old[start] === now[start]) start++;
    // Two letters beyond the basic plane may share their first half.
    if (/[\ud800-\udbff]/.test(old.charAt(start - 1))) start--;
    const removed = old.slice(start, old.length - after);
    const inserted = now.slice(start, now.length - after);
    if (!removed && !inserted) return;
    const kind = kindOfInput(event.inputType, inserted);
    this.givenSpace = -1;
    this.report({ kind, source: "device", before: this.upTo(this.caretWas[0], old), removed, inserted });
  }

  report(change) {
    this.known = this.text;
    this.onChange(change);
    this.onMove();
  }
}

const PASTING = /^insertFrom(Paste|Drop|Yank)/;

function kindOfInput(inputType, inserted) {
  if (PASTING.test(inputType)) return "paste";
  if (/^(history|insertReplacement|deleteBy)/.test(inputType)) return "edit";
  if (!inserted) return "backspace";
  return graphemes(inserted.slice(0, 64)).length === 1 ? "key" : "edit";
}
