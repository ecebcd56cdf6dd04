// The text area. Whichever keyboard makes a change, it is reported in the same form.

const GRAPHEMES = new Intl.Segmenter(undefined, { granularity: "grapheme" });
const graphemes = (text) => Array.from(GRAPHEMES.segment(text), (found) => found.segment);
const CLOSING = /^[\p{Terminal_Punctuation}\p{Pe}…”»]$/u;
/** A Latin stop ends a sentence only before a space, because addresses have them too. */
const SENTENCE_END = /[.!?…][\p{Pe}\p{Pf}"']*\s+|(?![.!?])\p{Sentence_Terminal}[\p{Pe}\p{Pf}]*\s*|\n\s*/gu;
/** A syllable with a vowel sign or a virama is deleted key by key. An accent goes with its letter. */
const SIGN_OF_A_SYLLABLE = /(?!\p{Script=Inherited})\p{M}/u;
/** Tone letters, raised numbers and length signs. Unlike a mark, such a sign may also be used on its own. */
const SPACING_MARK = /^[\p{Lm}\p{Sk}\p{No}]$/u;
const PASTING = /^insertFrom(Paste|Drop|Yank)/;
/** More than the runtime reads, and few enough that a long text slows nothing. */
const READ_BACK = 2000;
const MOST_TOUCHES = 64;

const startsSentence = (before) => !/[\p{L}\p{N}]/u.test(before.split(SENTENCE_END).pop());

class Editor {
  /** `keyboard` knows which signs the language's words have, and which of them begin a word. */
  constructor(area, { letterSigns, decomposed, separator }, keyboard = null) {
    Object.assign(this, { area, keyboard });
    /** What parts words. The rest of this file calls it a space, which it is in most scripts. */
    this.separator = separator.text;
    /** These look like punctuation, but may begin this language's words, stand inside them or end them. */
    [this.initials, this.medials, this.finals] = letterSigns;
    this.form = decomposed ? "NFD" : "NFC";
    /**
     * Gets {kind, source, before, at, removed, inserted}. The kind is key, tap, backspace, paste, history (the
     * browser's undo), undo (the page's), tidy (the last key, moved before a space), or edit for all else. The source is
     * screen or device. `before` is the text that stood before the caret, and `at` is the offset of the change. One that
     * takes back a tap also has `undo`.
     */
    this.onChange = () => {};
    /** Called after any change of the text or the caret. */
    this.onMove = () => {};
    this.known = "";
    this.caretWas = [0, 0];
    /** While a word is written just before another: how far from the text's end that other word begins. */
    this.nextWord = null;
    this.remember({});
    this.busy = false;
    /** While a phone's keyboard composes: where it began, and whether a tap had just put a space there. */
    this.composition = null;

    area.addEventListener("beforeinput", (event) => this.beforeInput(event));
    area.addEventListener("input", (event) => this.busy || this.afterInput(event));
    area.addEventListener("compositionstart", () => {
      this.composition = { at: area.selectionStart, afterGivenSpace: this.recent.givenSpace };
    });
    area.addEventListener("compositionend", (event) => {
      const { at, afterGivenSpace } = this.composition || {};
      this.composition = null;
      if (afterGivenSpace && !this.busy) this.tidy(at, event.data);
    });
    document.addEventListener("selectionchange", () => {
      this.remember(this.recent);
      this.onMove();
    });
  }

  get text() {
    return this.area.value;
  }

  get caret() {
    return this.area.selectionEnd;
  }

  get before() {
    return this.upTo(this.area.selectionStart);
  }

  get after() {
    return this.text.slice(this.caret, this.caret + 8);
  }

  withSpaces(text) {
    return text.split(this.separator).join(" ");
  }

  upTo(offset, text = this.text) {
    return text.slice(Math.max(0, offset - READ_BACK), offset);
  }

  /**
   * What the last changes left behind, which holds only while the caret stays where they put it: `givenSpace`, whether
   * a tap added the space before it; `tap`, how to take that tap back; and `touches`, for the characters before it.
   */
  get recent() {
    const { selectionStart, selectionEnd } = this.area;
    return selectionStart === selectionEnd && selectionEnd === this.latest.caret ? this.latest : { touches: [] };
  }

  remember({ givenSpace = false, tap = null, touches = [] }) {
    this.latest = { caret: this.caret, givenSpace, tap, touches: touches.slice(-MOST_TOUCHES) };
    const [rest, previous] = [this.text.length - this.caret, this.withSpaces(this.text.charAt(this.caret - 1)) || " "];
    const isBetweenWords = /[\s\p{Ps}\p{Pi}¿¡"]/u.test(previous) && !this.initials.includes(previous);
    if (rest !== this.nextWord) this.nextWord = isBetweenWords ? rest : null;
  }

  get isBeforeLetters() {
    const after = Array.from(this.after);
    const next = after.find((character) => !(this.initials + this.medials).includes(character)) || "";
    return /[\p{L}\p{M}\p{N}]/u.test(next) || this.finals.includes(after[0] || " ");
  }

  /** Whether a suggestion would fit here: nothing is selected, and the word does not go on after the caret. */
  get canSuggest() {
    const wordGoesOn = this.isBeforeLetters && this.nextWord !== this.text.length - this.caret;
    return this.area.selectionStart === this.caret && !wordGoesOn;
  }

  /** Whether what follows the caret belongs right against a word, as a comma does. */
  get isBeforePunctuation() {
    const next = this.after.charAt(0);
    if (next === this.separator || this.isBeforeLetters) return false;
    return next === '"' ? this.isInQuotation(this.caret) : /[^ \t\n\p{Ps}\p{Pi}¿¡]/u.test(next);
  }

  isInQuotation(offset) {
    return this.upTo(offset).split("\n").pop().split('"').length % 2 === 0;
  }

  reset(text) {
    this.busy = true;
    this.endComposition();
    this.busy = false;
    this.area.value = this.known = text;
    this.area.setSelectionRange(text.length, text.length);
    this.nextWord = null;
    this.remember({});
    this.onMove();
  }

  /** Chrome may put the caret at the start when the focus comes back from a dialog. */
  focus(start = this.area.selectionStart, end = this.caret) {
    this.area.focus({ preventScroll: true });
    if (this.area.selectionStart !== start || this.caret !== end) this.area.setSelectionRange(start, end);
  }

  /** A key. `touch` gives each key near the finger its probability. */
  type(key, source, touch = null) {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const { givenSpace, touches } = this.recent;
    const change = { kind: "key", source };
    if (givenSpace && this.takesPlaceOfSpace(key, start)) return this.putBeforeSpace(key, start, change);
    const [removed, inserted] = this.joined(key, start);
    const now = touchesAfter(touches, removed, inserted, removed ? null : touch);
    this.replace(start - removed.length, end, inserted, change, { touches: now });
  }

  /** What a key at this offset removes and inserts. A tone key joins its letter, in the form that the corpus has. */
  joined(key, offset) {
    const letter = /^\p{M}/u.test(key) ? this.graphemeBefore(offset) : "";
    const joined = (letter + key).normalize(this.form);
    return letter && joined !== letter + key ? [letter, joined] : ["", key];
  }

  /** Put back what stood in this stretch, for Undo. */
  putBack(start, end, text, details) {
    const { tap } = this.recent;
    const change = { ...details, kind: "undo", source: "screen" };
    if (tap) this.replace(start, end, text, { ...change, undo: true }, tap.recent, tap.caret);
    else this.replace(start, end, text, change, {});
  }

  /** Straight after a tap, it takes the tap back. */
  backspace() {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const { tap, touches } = this.recent;
    const change = { kind: "backspace", source: "screen" };
    if (tap) return this.replace(tap.start, end, tap.removed, { ...change, undo: true }, tap.recent, tap.caret);
    const cluster = start === end ? this.graphemeBefore(start) : "";
    const last = SIGN_OF_A_SYLLABLE.test(cluster) ? Array.from(cluster).pop() : cluster;
    if (start - last.length === end) return;
    this.replace(start - last.length, end, "", change, { touches: touchesAfter(touches, last, "") });
  }

  graphemeBefore(offset) {
    return graphemes(this.upTo(offset).slice(-64)).pop() || "";
  }

  /** What a tap would insert here. A word's space is left out before punctuation. */
  insertion({ insert, kind }) {
    return kind === "word" && this.isBeforePunctuation ? insert.slice(0, -this.separator.length) : insert;
  }

  take(suggestion, slot, source) {
    const { caret } = this;
    const inserted = this.insertion(suggestion);
    const givenSpace = suggestion.kind === "word" && inserted === suggestion.insert;
    const start = caret - (suggestion.delete ? Array.from(this.before).slice(-suggestion.delete).join("").length : 0);
    const end = caret + (givenSpace && this.after.startsWith(this.separator) ? this.separator.length : 0);
    const tap = { start, caret, removed: this.text.slice(start, end), recent: { ...this.recent, tap: null } };
    this.replace(start, end, inserted, { kind: "tap", source, slot }, { givenSpace, tap });
  }

  /** After a tapped word, tones and punctuation go before its space, a space is not doubled, and a new line drops it. */
  takesPlaceOfSpace(key, offset) {
    if (this.belongsToLastWord(key, offset)) return true;
    if (this.initials.includes(key)) return false;
    const closes = CLOSING.test(key) || (key === '"' && this.isInQuotation(offset));
    return closes || [" ", "\n", this.separator].includes(key);
  }

  /** Whether a key after a word's space is a mark or a tone sign, with which no word of the language begins. */
  belongsToLastWord(key, offset) {
    const { keyboard } = this;
    const isMark = /^\p{M}+$/u.test(key);
    if (!keyboard || !(isMark || SPACING_MARK.test(key))) return false;
    const normal = keyboard.orthography.normalise(key);
    const followsWord = /[\p{L}\p{Sk}\p{No}]/u.test(this.graphemeBefore(offset - this.separator.length));
    return followsWord && (isMark || keyboard.alphabet.numbers.has(normal)) && !keyboard.attests(normal);
  }

  putBeforeSpace(key, offset, change) {
    const wordEnd = offset - this.separator.length;
    // Punctuation takes the place of any other separator.
    const keepsSpace = this.separator === " " && key !== " " && key !== "\n";
    const givenSpace = keepsSpace || this.belongsToLastWord(key, offset);
    const [letter, joined] = this.joined(key, wordEnd);
    this.replace(wordEnd - letter.length, this.caret, joined + (givenSpace ? this.separator : ""), change, { givenSpace });
  }

  /** A composition cannot be cancelled as a key can, so its punctuation is moved once it is in the text. */
  tidy(offset, written) {
    const key = written.trimEnd() || written;
    if (this.caret !== offset + written.length || !this.takesPlaceOfSpace(key, offset)) return;
    this.putBeforeSpace(key, offset, { kind: "tidy", source: "device" });
  }

  replace(start, end, inserted, change, recent, caret = start + inserted.length) {
    const [before, removed] = [this.before, this.text.slice(start, end)];
    this.write(start, end, inserted, caret);
    this.report({ ...change, before, at: start, removed, inserted }, recent);
  }

  write(start, end, inserted, caret) {
    const { area } = this;
    this.busy = true;
    this.endComposition();
    if (document.activeElement !== area) {
      area.setRangeText(inserted, start, end, "end");
    } else if (inserted || start < end) {
      // The one way to edit that keeps the browser's undo working.
      area.setSelectionRange(start, end);
      document.execCommand(inserted ? "insertText" : "delete", false, inserted);
    }
    if (this.caret !== caret) area.setSelectionRange(caret, caret);
    this.busy = false;
  }

  /** A phone's keyboard that is still composing a word would write it again over a suggestion. */
  endComposition() {
    if (!this.composition) return;
    this.area.blur();
    this.focus();
    this.composition = null;
  }

  beforeInput(event) {
    if (this.busy) return;
    this.caretWas = [this.area.selectionStart, this.area.selectionEnd];
    this.remember(this.recent);
    const key = { insertText: event.data, insertLineBreak: "\n" }[event.inputType];
    if (key && event.cancelable && this.recent.givenSpace && this.takesPlaceOfSpace(key, this.caret)) {
      event.preventDefault();
      this.type(key, "device");
    }
  }

  afterInput(event) {
    const old = this.known;
    const { at, removed, inserted } = changeBetween(old, this.text, this.caret);
    if (!removed && !inserted) return;
    const kind = kindOfInput(event.inputType, this.withSpaces(inserted));
    const change = { kind, source: "device", before: this.upTo(this.caretWas[0], old) };
    const { caret, givenSpace, tap, touches } = this.latest;
    const isAtCaret = at + removed.length === caret;
    if (tap && isAtCaret && kind === "backspace" && graphemes(removed).length === 1) {
      // A phone's Backspace cannot be cancelled, so the rest of the tap is taken back after it.
      this.write(Math.min(at, tap.start), at, old.slice(at, tap.start) + tap.removed, tap.caret);
      const undone = { at: tap.start, removed: old.slice(tap.start, caret), inserted: tap.removed, undo: true };
      return this.report({ ...change, ...undone }, tap.recent);
    }
    const now = isAtCaret && inserted.length < MOST_TOUCHES ? touchesAfter(touches, removed, inserted) : [];
    this.report({ ...change, at, removed, inserted }, { touches: now });
    if (givenSpace && event.inputType === "insertText") this.tidy(at, inserted);
  }

  report(change, recent) {
    this.known = this.text;
    this.remember(recent);
    this.onChange(change);
    this.onMove();
  }
}

/** One entry for each code point. Only a key of one code point has a touch of its own. */
function touchesAfter(touches, removed, inserted, touch = null) {
  const added = Array.from(inserted, (point) => (point === inserted ? touch : null));
  return [...touches.slice(0, Math.max(0, touches.length - Array.from(removed).length)), ...added];
}

/** Keyboards that compose rewrite the whole word for each key, so the change is found by comparing texts. */
function changeBetween(old, now, caret) {
  const shorter = Math.min(old.length, now.length);
  const mostAfter = Math.min(shorter, now.length - caret);
  let after = 0;
  while (after < mostAfter && old[old.length - 1 - after] === now[now.length - 1 - after]) after++;
  let at = 0;
  while (at < shorter - after && old[at] === now[at]) at++;
  // Two letters beyond the basic plane may share their first half.
  if (/[\ud800-\udbff]/.test(old.charAt(at - 1))) at--;
  return { at, removed: old.slice(at, old.length - after), inserted: now.slice(at, now.length - after) };
}

function kindOfInput(inputType = "", inserted) {
  if (inputType.startsWith("history")) return "history";
  // The clipboard of a phone's keyboard does not say that it pastes, but no key writes several words at once.
  if (PASTING.test(inputType) || /\p{L}\P{L}*\s\P{L}*\p{L}/u.test(inserted.slice(0, READ_BACK))) return "paste";
  if (/^(insertReplacement|deleteBy)/.test(inputType)) return "edit";
  if (!inserted) return "backspace";
  return graphemes(inserted.slice(0, 64)).length === 1 ? "key" : "edit";
}
