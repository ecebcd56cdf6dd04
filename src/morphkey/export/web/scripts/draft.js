// A text being written, and what the keyboard may learn from it.

const LAST_STOP = /[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}"']*$/u;
/** A number is a gap to the runtime: it is never learned or offered, and it joins no two words. */
const BLANK = "0";
const size = (text) => Array.from(text.normalize("NFC")).length;

class Draft {
  /** `saved` is a draft as JSON gives it back. */
  constructor(saved = {}) {
    const { text = "", characters = 0, keystrokes = 0, forgotten = [], lessons = [] } = saved;
    Object.assign(this, { text, characters, keystrokes });
    /** The [start, end] of each stretch that the writer did not type. The first release's drafts do not say. */
    this.pasted = saved.pasted || (text ? [[0, text.length]] : []);
    /** Words, in normal spelling, that were forgotten while they stood in this text. */
    this.forgotten = forgotten;
    /** The sentences that this text has taught: {key, sentence, tokens, wasCopied}. */
    this.lessons = lessons;
  }

  /** As in `morphkey evaluate`, a key, a tap and a backspace cost one keystroke each. Pasting is not counted. */
  apply({ kind, at, removed, inserted }, text) {
    this.text = text;
    const growth = size(inserted) - size(removed);
    const isKeystroke = ["key", "tap", "backspace"].includes(kind);
    if (isKeystroke) this.keystrokes++;
    this.characters = Math.max(0, this.characters + (isKeystroke ? growth : Math.min(0, growth)));

    const shift = inserted.length - removed.length;
    const around = this.pasted.flatMap(([start, end]) => [
      [start, Math.min(end, at)],
      [Math.max(start, at + removed.length) + shift, end + shift],
    ]);
    // The browser's undo may bring back what was pasted.
    if (kind === "paste" || kind === "history") around.push([at, at + inserted.length]);
    this.pasted = around.filter(([start, end]) => start < end);
    // A sentence that is cut out whole is done with, not mended, so it stays learned.
    this.lessons = this.lessons.filter(({ sentence }) => !removed.includes(sentence));
  }

  /** Each sentence with its pasted words blanked. */
  sentences() {
    const found = [];
    let start = 0;
    const add = (end, isFinished) => {
      const written = this.text.slice(start, end).trimEnd();
      const sentence = this.withoutPasted(written, start);
      const key = sentence.replace(LAST_STOP, "").replace(/[\p{Sentence_Terminal} ]{1,9}$/u, "");
      if (/\p{L}/u.test(key)) found.push({ key, sentence, start, end: start + written.length, isFinished });
      start = end;
    };
    for (const stop of this.text.matchAll(SENTENCE_END)) add(stop.index + stop[0].length, true);
    add(this.text.length, LAST_STOP.test(this.text.slice(-16)));
    return found;
  }

  withoutPasted(written, offset) {
    const near = this.pasted.filter(([start, end]) => start < offset + written.length && end > offset);
    if (near.some(([start, end]) => start <= offset && end >= offset + written.length)) return "";
    const isPasted = (word, at) => near.some(([start, end]) => start < offset + at + word.length && end > offset + at);
    return near.length ? written.replace(/\S+/g, (word, at) => (isPasted(word, at) ? BLANK : word)) : written;
  }

  withoutForgotten(text, orthography) {
    if (!this.forgotten.length) return text;
    const isForgotten = (token) => this.forgotten.includes(orthography.normalise(token));
    const blanked = (piece, word) => piece.replace(word, BLANK);
    const forgottenIn = (piece) => orthography.sentenceTokens(piece).filter(isForgotten);
    return text.replace(/\S+/g, (piece) => forgottenIn(piece).reduce(blanked, piece));
  }

  forget(words, orthography) {
    const standing = orthography.normalise(this.text);
    this.forgotten = [...new Set([...this.forgotten, ...words.filter((word) => standing.includes(word))])];
  }

  /**
   * Make what is learned agree with the text: a finished sentence is learned once, and one that has been changed is
   * unlearned, so that a mend replaces its typo. Nothing happens while a sentence is being mended at `caret`.
   * Says whether the lessons changed.
   */
  teach(learning, { caret = -1, isCopied = false } = {}) {
    const sentences = this.sentences();
    const taught = new Set(this.lessons.map(({ key }) => key));
    // A message often has no final stop. Copying it is what finishes it.
    const fresh = sentences.filter(({ key, isFinished }) => (isFinished || isCopied) && !taught.has(key));
    if (fresh.some(({ start, end }) => start < caret && caret < end)) return false;
    const standing = new Set(sentences.map(({ key }) => key));
    // Deleting a message after copying it is no mend, so it is unlearned only when another takes its place.
    const outdated = this.lessons.filter(({ key, wasCopied }) => !standing.has(key) && (!wasCopied || fresh.length));
    this.lessons = this.lessons.filter((lesson) => !outdated.includes(lesson));
    const added = Array.from(new Map(fresh.map(({ key, sentence }) => [key, { key, sentence }])).values());
    if (outdated.length || added.length) {
      const texts = added.map(({ sentence }) => this.withoutForgotten(sentence, learning.orthography));
      const learned = learning.revise(outdated.map(({ tokens }) => tokens), texts);
      this.lessons.push(...added.map((lesson, index) => ({ ...lesson, tokens: learned[index] })));
    }
    if (isCopied) for (const lesson of this.lessons) lesson.wasCopied = true;
    return isCopied || outdated.length + added.length > 0;
  }
}
