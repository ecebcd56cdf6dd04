// The keyboard as a lexical model for Keyman. It is ES2015, since Keyman 18 supports Android's Chrome 53.
// The model has no traversal, which would need a `wordbreaker`, so it does its own corrections and capitals.
// tests/export/keyman_host.js stands in for the engine, by the rules that the comments here give.

// Enough of Keyman's short window to find its place in the text seen before.
const ANCHOR = 24;
// The width of a phone's banner. A suggestion takes two letters more than it has, and at most a third of the whole.
const BANNER_LETTERS = 37;

// Keyman does not tell a model its version, so these look for names that only those versions have. From 19, it can
// add a suggestion's space itself, and takes it back when punctuation follows.
const IS_FROM_19 = typeof wordBreakers === "object" && "searchForProperty" in wordBreakers;
const IS_18 = !IS_FROM_19 && typeof correction === "object" && "ExecutionTimer" in correction;
const AFTER_A_SPARE_SPACE = compile("[^{space}][{space}]([{wants_a_space}]+|[{wants_a_space}]*[{space}][^{space}]*)$");
// A space here is whatever parts the corpus's words, but Keyman has its own list.
const SPACES = compile("[{space}]", "g");
const FINAL_SPACE = compile("[{space}]$");
const KEYMAN_SPACES = /^[\t\n\r \u00a0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000]+$/;
const ENDS_A_WORD = compile("^[{space}{wants_a_space}]");

const endAlike = (text, other) => lastPoints(text, 2 * ANCHOR) === lastPoints(other, 2 * ANCHOR);
const lastWord = (text) => last(text.split(SPACES));
const lastTwoWords = (text) => text.split(SPACES).slice(-3).join(" ");
const unspaced = (text) => text.replace(FINAL_SPACE, "");
const readOnly = (value, enumerable) => ({ get: () => value, set: () => {}, enumerable });

function transformBetween(text, other) {
  const { count, insert } = difference(text, other);
  return { insert, deleteLeft: count };
}

class KeymanModel {
  constructor(keyboard, { isRTL, closingMarks, slots, sounds }) {
    Object.assign(this, { keyboard, session: keyboard.session({ learning: false, slots }), left: "", touch: [] });
    this.touches = new Touches(sounds, keyboard.alphabet.numbers);
    this.breakingMarks = Array.from(new Set(` ${keyboard.orthography.separator}${closingMarks}`));
    this.punctuation = { insertAfterWord: "", isRTL };
    // What the last key or tap left: the text, its touches and the choices for it. `unkey` and `untap` are the
    // transforms that take it back, and `beforeTap` is the step that an undo returns to.
    this.step = { text: "", touches: [], choices: [] };
    const canListen = typeof self === "object" && typeof self.onmessage === "function";
    if (canListen) this.listen();
    this.swallowsSpaces = IS_18 && canListen;
  }

  // A model is asked about the keys near the finger, but only the worker's messages say how likely each one is.
  listen() {
    const engine = self.onmessage;
    self.onmessage = (event) => {
      const { message, transform } = event.data;
      this.touch = message === "predict" && Array.isArray(transform) ? transform : [];
      if (message === "unload") self.onmessage = engine;
      if (message === "revert" && this.swallowsSpaces) this.answerReversion(event.data);
      else engine(event);
    };
  }

  configure(capabilities) {
    return {
      leftContextCodePoints: capabilities.maxLeftContextCodePoints,
      rightContextCodePoints: Math.min(1, capabilities.maxRightContextCodePoints || 0),
      wordbreaksAfterSuggestions: this.swallowsSpaces,
      appendsWordbreaks: { breakingMarks: this.breakingMarks },
    };
  }

  // Keyman merges the suggestions for which this is the same, and hides one that leaves it as it is.
  wordbreak({ left }) {
    return FINAL_SPACE.test(left) ? lastTwoWords(left) : lastWord(left);
  }

  predict(key, context) {
    // Keyman passes one context to all the keys of a touch, the likeliest first. One search weighs them all.
    if (context === this.context) return [];
    this.context = context;
    const left = this.widened(context);
    this.noteSpaces(left, key.insert);
    const isUndone = key.id === undefined && this.step.beforeTap && endAlike(left, this.step.beforeTap.text);
    this.step = key.insert || key.deleteLeft ? this.afterKey(left, key) : this.withoutKey(left);
    const suggestions = this.suggestions(this.baseOf(left, key, isUndone), key.id, context);
    // Autocorrect takes a suggestion that stands out, so the probabilities differ only enough to keep their order.
    return suggestions.map((sample, rank) => ({ sample, p: 0.1 - rank / 1000 }));
  }

  // The text that Keyman will apply a suggestion to: it keeps a typed space, but takes any other key back. After an
  // undo, versions before 19 ask about the text after the last key, and then take that key back too.
  baseOf(left, key, isUndone) {
    if (KEYMAN_SPACES.test(key.insert)) return this.step.text;
    return isUndone && !key.insert && !key.deleteLeft && this.step.unkey ? applied(left, this.step.unkey) : left;
  }

  // The engine's own answer would give every suggestion a positive id, and so spoil those that are word parts.
  answerReversion({ token, reversion, context }) {
    const left = this.widened(context);
    this.step = this.withoutKey(applied(left, reversion.transform));
    this.step.followsReversion = reversion.isFromModel;
    const suggestions = this.suggestions(left, -reversion.transformId, context);
    self.postMessage({ message: "postrevert", token, suggestions });
  }

  // Keyman shows only the end of the text, but what it showed before is still a guide to the next word.
  widened({ left, startOfBuffer }) {
    const start = startOfBuffer || left.length < ANCHOR ? -1 : this.left.lastIndexOf(left.slice(0, ANCHOR));
    this.left = lastPoints(this.left.slice(0, Math.max(start, 0)) + left, CONTEXT + 2 * LONGEST_WORD);
    return this.left;
  }

  afterKey(left, key) {
    const goesOn = endAlike(left, this.step.text);
    // A key that writes nothing is reported as its likeliest neighbour, which shows only now.
    const wasLost = !goesOn && this.step.unkey && endAlike(left, applied(this.step.text, this.step.unkey));
    const previous = goesOn ? this.step : { touches: [] };
    const lost = wasLost ? applied(left, this.step.key) : "";
    const text = applied(left, key);
    const step = {
      key,
      text,
      touches: this.touches.after(previous.touches, left, key, this.touch, lost),
      unkey: transformBetween(text, left),
    };
    if (previous.untap && !key.insert) {
      step.beforeTap = previous.beforeTap;
      // Version 19 offers no undo to a model without a traversal. Earlier ones do, but theirs knows nothing of the
      // taps that they took for reversions.
      const isUnknown = previous.isReversion || previous.beforeTap.followsReversion;
      if (IS_FROM_19 || isUnknown) step.undone = applied(left, previous.untap);
    }
    return step;
  }

  // Keyman does not say why the text changed without a key: by a tap, an undo, or a move of the caret.
  withoutKey(text) {
    const { step } = this;
    const known = [step, step.beforeTap].find((each) => each && endAlike(text, each.text));
    if (known) return Object.assign({}, known, { text, undone: undefined });
    const choice = step.choices.find((each) => endAlike(text, each.text));
    if (!choice) return { text, touches: [] };
    // What was tapped was meant, so none of its letters is a slip.
    const touches = points(lastWord(text)).map((letter) => ({ [letter]: 1 }));
    const untap = transformBetween(choice.text, step.text);
    return { text, touches, beforeTap: step, untap, isReversion: choice.isReversion };
  }

  // The banner for the present step, as changes to `base`.
  suggestions(base, id, { right, casingForm }) {
    const { text, undone } = this.step;
    const found = this.choices(casingForm);
    if (ENDS_A_WORD.test(right || "")) found.forEach((choice) => (choice.text = unspaced(choice.text)));
    if (undone !== undefined && undone !== text) {
      found.unshift({ text: undone, display: `\u201c${this.wordbreak({ left: undone })}\u201d`, isUndo: true });
    }
    // From version 19 a word's space is appended apart, so the engine cannot tell it from a word part of its letters.
    const texts = found.map(({ text, isUndo }) => (IS_FROM_19 && !isUndo ? unspaced(text) : text));
    this.step.choices = found.filter((_, index) => texts.indexOf(texts[index]) === index);
    return this.step.choices.map((choice) => {
      // Version 18 swallows a space after any tap but on a reversion, so that is what a word part has to be. Only an
      // ordinary tap releases Shift, however.
      const isPart = !FINAL_SPACE.test(choice.text);
      choice.isReversion = this.swallowsSpaces && isPart && !right && casingForm !== "initial";
      return keymanSuggestion(base, choice, id, IS_FROM_19 && !choice.isUndo);
    });
  }

  // What the whole text may become.
  choices(casingForm) {
    const { keyboard, step } = this;
    const text = this.withoutStraySpace(step.text);
    const { typed } = keyboard.atCaret(text);
    if (points(typed).length > LONGEST_WORD) return [];
    const cased = (letters) => shifted(letters, typed && casingForm === "initial" ? null : casingForm, keyboard);
    // After an undo the banner is as it was, since the finger probably missed one of its neighbours.
    if (!step.suggested) {
      step.suggested = this.session.suggest(text, step.touches);
      this.session.seen(countOnScreen(step.suggested));
    }
    const choices = step.suggested.map((suggestion) => ({
      text: applied(text, { deleteLeft: suggestion.delete, insert: cased(suggestion.insert) }),
      display: cased(suggestion.display),
    }));
    if (text !== step.text && !typed && WANTS_A_SPACE.test(lastPoints(unspaced(text), 1))) {
      choices.unshift({ text: unspaced(text) + " ", display: lastWord(unspaced(text)) });
    }
    // Autocorrect also takes a suggestion that stands alone, so the typed word stands beside it.
    const normal = keyboard.orthography.normalise(typed);
    if (normal && choices.length < 2 && !keyboard.never.forbids(normal)) {
      choices.push({ text: text + keyboard.orthography.separator, display: typed });
    }
    return choices;
  }

  // A suggestion's space goes astray if punctuation or another space comes next. One that was typed is the writer's.
  noteSpaces(left, key) {
    const ending = lastTwoWords(left);
    if (this.step.untap) this.typedSpace = null;
    const followsSuggestedSpace =
      left.endsWith(this.keyboard.orthography.separator) && lastWord(unspaced(left)) && ending !== this.typedSpace;
    if (followsSuggestedSpace && this.breakingMarks.indexOf(key) >= 0) this.straySpace = ending;
    if (FINAL_SPACE.test(key)) this.typedSpace = lastTwoWords(left + key);
    if (this.typedSpace === this.straySpace) this.straySpace = null;
  }

  withoutStraySpace(text) {
    const [, rest = ""] = AFTER_A_SPARE_SPACE.exec(text) || [];
    const spaced = text.slice(0, text.length - rest.length);
    return rest && lastTwoWords(spaced) === this.straySpace ? unspaced(spaced) + rest : text;
  }
}

// The banner scrolls, and what lies off the screen has not been passed over.
function countOnScreen(suggestions) {
  let edge = 0;
  return suggestions.filter(({ display }) => {
    const width = Math.min(points(display).length + 2, BANNER_LETTERS / 3);
    edge += width;
    return edge - width / 4 <= BANNER_LETTERS;
  }).length;
}

// The text as it comes out with Shift or Caps Lock on.
function shifted(text, casingForm, { orthography }) {
  const upper = (letters) =>
    points(letters)
      .map((letter) => orthography.upper(letter))
      .join("");
  return casingForm === "upper" ? upper(text) : casingForm === "initial" ? text.replace(/[^ ]/u, upper) : text;
}

function keymanSuggestion(base, { text, display, isReversion }, id, isAppended) {
  // Keyman has one trailing space for a whole model, and a word part wants none, so each whole word brings its own.
  const sample = { transform: transformBetween(base, isAppended ? unspaced(text) : text), displayAs: display };
  if (isAppended && text !== unspaced(text)) sample.appendedTransform = transformBetween(unspaced(text), text);
  // A reversion names its key by the negative of the key's id, which the engine must not put right.
  if (isReversion) Object.defineProperty(sample, "transformId", readOnly(-id, true));
  Object.assign(sample, isReversion ? { tag: "revert", isFromModel: true } : { transformId: id });
  // Most valid words are not in the corpus, so nothing may be accepted without a tap, whatever the engine decides.
  return Object.defineProperty(sample, "autoAccept", readOnly(false, false));
}
