// A text being written, and what the keyboard may learn from it.

const LAST_STOP = /[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}"']*$/u;
/** A number is a gap to the runtime: it is never learned or offered, and it joins no two words. */
const BLANK = "0";
/** A slip changes no more letters in a row than two swapped ones. */
const LONGEST_SLIP = 2;
const size = (text) => Array.from(text.normalize("NFC")).length;

class Draft {
  /** `saved` is a draft as JSON gives it back. */
  constructor(saved = {}) {
    const { text = "", characters = 0, keystrokes = 0, forgotten = [], lessons = [] } = saved;
    Object.assign(this, { id: saved.id || randomName(), text, characters, keystrokes, steps: new Steps(saved.steps) });
    /** The [start, end] of each stretch that the writer did not type. The first release's drafts do not say. */
    this.pasted = saved.pasted || (text ? [[0, text.length]] : []);
    /** Words, in normal spelling, that were forgotten while they stood in this text. */
    this.forgotten = forgotten;
    /**
     * The sentences that this text has taught, while a letter of them stands: {key, tokens, start, end}. One that is
     * being deleted from its end has `lostEnd`.
     */
    this.lessons = lessons;
  }

  /** What a step must put back beside the text. */
  get state() {
    const { characters, keystrokes, pasted, forgotten } = this;
    return { characters, keystrokes, pasted, forgotten };
  }

  /** The draft with no trace of what was deleted from it. */
  get bare() {
    const stands = ({ key, start, end }) => key.split(BLANK).every((part) => this.text.slice(start, end).includes(part));
    return { ...this, steps: [], forgotten: [], lessons: this.lessons.filter(stands) };
  }

  /** As in `morphkey evaluate`, a key, a tap and a backspace cost one keystroke each. Pasting is not counted. */
  apply({ kind, at, removed, inserted, was }, text) {
    this.text = text;
    const growth = size(inserted) - size(removed);
    const isKeystroke = ["key", "tap", "backspace"].includes(kind);
    if (isKeystroke) this.keystrokes++;
    this.characters = Math.max(0, this.characters + (isKeystroke ? growth : Math.min(0, growth)));

    const [after, shift] = [at + removed.length, inserted.length - removed.length];
    const around = this.pasted.flatMap(([start, end]) => [
      [start, Math.min(end, at)],
      [Math.max(start, after) + shift, end + shift],
    ]);
    // The browser's undo may bring back what was pasted.
    if (kind === "paste" || kind === "history") around.push([at, at + inserted.length]);
    this.pasted = around.filter(([start, end]) => start < end);

    for (const lesson of this.lessons) {
      const { start, end } = lesson;
      if (end <= at) continue;
      lesson.start = start < at ? start : Math.max(start, after) + shift;
      lesson.end = end > after ? end + shift : at;
      if (end <= after) lesson.lostEnd = true;
    }
    // A sentence that is deleted, at once or key by key, is done with and not mended, so it stays learned.
    this.lessons = this.lessons.filter(({ start = 0, end = 0 }) => hasLetter(text.slice(start, end)));
    if (was) Object.assign(this, was);
    if (!text) Object.assign(this, new Draft().state);
  }

  /** Each sentence with its pasted words blanked. Copying finishes the last one, as far as the word at `copiedTo`. */
  sentences(copiedTo) {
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
    const isStopped = LAST_STOP.test(this.text.slice(-16));
    if (isStopped || copiedTo <= start) add(this.text.length, isStopped);
    else add(copiedTo - 1 + this.text.slice(copiedTo - 1).search(/\s|$/), true);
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

  holdsForgotten(orthography) {
    return this.withoutForgotten(this.text, orthography) !== this.text;
  }

  forget(words, orthography) {
    // Or Undo could bring such a word back, to be learned again.
    if (words.some((word) => !this.forgotten.includes(word))) this.steps.dropEdits();
    const standing = orthography.normalise(this.text);
    this.forgotten = [...new Set([...this.forgotten, ...words.filter((word) => standing.includes(word))])];
  }

  /**
   * Learn each finished sentence once. One that is finished anew takes the place of what it was, so that a mend replaces
   * its typo; deleting alone unlearns nothing. Nothing happens while a sentence is being mended at `caret`.
   * Says whether the lessons changed.
   */
  teach(learning, { caret = -1, copiedTo = 0 } = {}) {
    const sentences = this.sentences(copiedTo);
    const standing = new Map(sentences.map((each) => [each.key, each]));
    for (const lesson of this.lessons) {
      const { start, end, isFinished } = standing.get(lesson.key) || {};
      if (isFinished) Object.assign(lesson, { start, end, lostEnd: false });
    }
    const taught = new Set(this.lessons.map(({ key }) => key));
    const fresh = sentences.filter(({ key, isFinished }) => isFinished && !taught.has(key));
    // Deleting forwards leaves the caret at the start of what remains, or before its space.
    const isAtCaret = ({ start, end }) => caret >= 0 && caret < end && !/\S/.test(this.text.slice(caret, start));
    if (!fresh.length || fresh.some(isAtCaret)) return false;

    const successorOf = (lesson) => fresh.find(({ start, end }) => start < lesson.end && lesson.end <= end);
    const outdated = this.lessons.filter((lesson) => !standing.has(lesson.key) && successorOf(lesson));
    const mends = outdated.map((lesson) => ({
      tokens: lesson.tokens,
      wrong: lesson.lostEnd ? replacedWords(lesson, successorOf(lesson), learning.orthography) : lesson.tokens,
    }));
    const added = Array.from(new Map(fresh.map((each) => [each.key, each])).values());
    const texts = added.map(({ sentence }) => this.withoutForgotten(sentence, learning.orthography));
    const learned = learning.revise(mends, texts);
    this.lessons = this.lessons.filter((lesson) => !outdated.includes(lesson));
    this.lessons.push(...added.map(({ key, start, end }, index) => ({ key, start, end, tokens: learned[index] })));
    return true;
  }
}

/**
 * What to unlearn of a sentence that was deleted part of the way and then finished anew: all of it if it was only
 * retyped, and otherwise just the words that were respelled, since the others may be names that are still wanted.
 */
function replacedWords({ tokens }, { sentence }, orthography) {
  const normal = (word) => orthography.normalise(word);
  const [old, now] = [tokens.filter(hasLetter), orthography.sentenceTokens(sentence).filter(hasLetter).map(normal)];
  const lost = old.filter((word) => !now.includes(normal(word)));
  const respelled = lost.filter((word) => {
    const place = old.indexOf(word);
    return [1, 2].some((count) => isSlipFor(normal(word), now.slice(place, place + count).join(" ")));
  });
  return respelled.length === lost.length ? tokens : respelled;
}

function isSlipFor(typo, word) {
  const { removed, inserted } = changeBetween(typo, word, 0);
  return Math.max(size(removed), size(inserted)) <= Math.min(LONGEST_SLIP, size(word) / 2);
}
