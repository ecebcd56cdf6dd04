// The keyboard as a lexical model for Keyman. docs/keyman.md says what its engine does with the answers.

const WORDS_KEPT = 4;
// Enough of Keyman's short window to find its place in the text seen before.
const ANCHOR = 24;
// How likely a key that ends the word counts as, beside the model's probability for a letter.
const BREAK_PROBABILITY = 0.02;

// From version 19, Keyman can add a suggestion's space itself, and takes it back when punctuation follows. It does not
// tell a model its version, so this looks for a name that came after that feature.
const ENGINE_ADDS_SPACES = typeof wordBreakers === "object" && "searchForProperty" in wordBreakers;
const AFTER_A_SPARE_SPACE = compile("[^{space}] ([{wants_a_space}]+|[{wants_a_space}]* [^{space}]*)$");
const ENDS_A_WORD = compile("^[{space}{wants_a_space}]");

const applied = (text, count, insert) => text.slice(0, text.length - lastPoints(text, count).length) + insert;
const lastWord = (text) => text.slice(text.lastIndexOf(" ") + 1);
const lastTwoWords = (text) => text.split(" ").slice(-3).join(" ");

class KeymanModel {
  constructor(keyboard, { isRTL, closingMarks }) {
    Object.assign(this, { keyboard, memory: new Memory(keyboard), words: [], left: "" });
    this.breakingMarks = points(" " + closingMarks);
    this.punctuation = { insertAfterWord: "", isRTL };
  }

  configure(capabilities) {
    return {
      leftContextCodePoints: capabilities.maxLeftContextCodePoints,
      rightContextCodePoints: Math.min(1, capabilities.maxRightContextCodePoints || 0),
      // Version 18 would swallow the space that is typed after a word part.
      wordbreaksAfterSuggestions: false,
      appendsWordbreaks: { breakingMarks: this.breakingMarks },
    };
  }

  // Keyman merges the suggestions for which this is the same, and hides one that leaves it as it is.
  wordbreak({ left }) {
    return left.endsWith(" ") ? lastTwoWords(left) : lastWord(left);
  }

  predict(transform, context) {
    // Keyman asks about each key near the finger, the likeliest first, and passes one context to them all.
    const isLikeliest = context !== this.context;
    this.context = context;
    const left = this.widened(context);
    const text = applied(left, transform.deleteLeft, transform.insert);
    const isSpace = /^\s+$/.test(transform.insert);
    this.noteSpaces(left, transform.insert);

    const { choices, probability } = this.choices(text, context.casingForm, isLikeliest);
    if (ENDS_A_WORD.test(context.right || "")) choices.forEach((choice) => (choice.text = wordOf(choice.text)));
    const texts = choices.map((choice) => choice.text);
    return choices
      .filter((choice, index) => texts.indexOf(choice.text) === index)
      .map((choice, rank) => {
        const isAppended = ENGINE_ADDS_SPACES && texts.indexOf(wordOf(choice.text)) < 0;
        // Keyman puts a typed space in front of the suggestion, but takes any other key back.
        const sample = keymanSuggestion(isSpace ? text : left, choice, isAppended);
        // Autocorrect takes a suggestion that stands out, so the probabilities differ only enough to keep their order.
        return { sample, p: (probability * (1 - rank / 100)) / (SLOTS + 1) };
      });
  }

  // Keyman shows only the end of the text, but what it showed before is still a guide to the next word.
  widened({ left, startOfBuffer }) {
    const start = startOfBuffer || left.length < ANCHOR ? -1 : this.left.lastIndexOf(left.slice(0, ANCHOR));
    this.left = lastPoints(this.left.slice(0, Math.max(start, 0)) + left, CONTEXT + 2 * LONGEST_WORD);
    return this.left;
  }

  // What the whole text may become, and the probability of its last key.
  choices(written, casingForm, isLikeliest) {
    const { keyboard } = this;
    const text = this.withoutStraySpace(written);
    const { before, typed } = keyboard.atCaret(text);
    if (points(typed).length > LONGEST_WORD) return { choices: [], probability: 0 };
    const word = this.word(before);
    const normal = keyboard.orthography.normalise(typed);
    const cased = (letters) => shifted(letters, typed && casingForm === "initial" ? null : casingForm, keyboard);
    const choices = writeOffers(word.replay(normal), typed, word.lead, keyboard.orthography).map((suggestion) => ({
      text: applied(text, suggestion.delete, cased(suggestion.insert)),
      display: cased(suggestion.display),
    }));
    const asItStands = (display) => ({ text: wordOf(text) + " ", display });
    if (text !== written && !typed && WANTS_A_SPACE.test(lastPoints(wordOf(text), 1))) {
      choices.unshift(asItStands(lastWord(wordOf(text))));
    }
    // Autocorrect also takes a suggestion that stands alone, so the typed word stands beside it.
    if (isLikeliest && normal && choices.length < 2 && !keyboard.never.forbids(normal)) choices.push(asItStands(typed));
    const logProbability = (letters) => word.completer.logProbability(letters);
    return { choices, probability: normal ? Math.exp(logProbability(normal) - logProbability(applied(normal, 1, ""))) : BREAK_PROBABILITY };
  }

  // A suggestion's space goes astray if punctuation or another space comes next. One that was typed is the writer's.
  noteSpaces(left, key) {
    const ending = lastTwoWords(left);
    const followsSuggestedSpace = /\S $/.test(left) && ending !== this.typedSpace;
    if (followsSuggestedSpace && this.breakingMarks.indexOf(key) >= 0) this.straySpace = ending;
    if (key === " ") this.typedSpace = lastTwoWords(left + key);
    if (this.typedSpace === this.straySpace) this.straySpace = null;
  }

  withoutStraySpace(text) {
    const [, rest = ""] = AFTER_A_SPARE_SPACE.exec(text) || [];
    const spaced = text.slice(0, text.length - rest.length);
    return rest && lastTwoWords(spaced) === this.straySpace ? wordOf(spaced) + rest : text;
  }

  word(before) {
    const word =
      this.words.find((each) => each.before === before) || new ReplayedWord(this.keyboard, this.memory, before);
    this.words = [word, ...this.words.filter((each) => each !== word)].slice(0, WORDS_KEPT);
    return word;
  }
}

// Keyman does not say what it showed, so that is worked out again from the word's earlier prefixes.
class ReplayedWord extends Word {
  replay(normal) {
    const shown = [];
    for (let start = ""; ;) {
      const step = this.shown.find((each) => each.start === start) || { start, offers: this.offers(start, shown) };
      shown.push(step);
      if (start === normal) break;
      // Where the word goes on as an offer did, that offer was probably tapped.
      const onward = step.offers.map((offer) => offer.text).filter((text) => normal.startsWith(text));
      const keyed = start + points(normal.slice(start.length))[0];
      start = sortedBy([keyed, ...onward], (text) => -text.length)[0];
    }
    this.shown = Array.from(new Set(shown.concat(this.shown))).slice(0, 2 * LONGEST_WORD);
    return last(shown).offers;
  }
}

// The text as it comes out with Shift or Caps Lock on.
function shifted(text, casingForm, { orthography }) {
  const upper = (letters) =>
    points(letters)
      .map((letter) => orthography.upper(letter))
      .join("");
  return casingForm === "upper" ? upper(text) : casingForm === "initial" ? text.replace(/[^ ]/u, upper) : text;
}

function keymanSuggestion(base, { text, display }, isAppended) {
  const { count, insert } = difference(base, isAppended ? wordOf(text) : text);
  const sample = { transform: { insert, deleteLeft: count }, displayAs: display };
  if (isAppended) sample.appendedTransform = { insert: " ", deleteLeft: 0 };
  // Most valid words are not in the corpus, so nothing may be accepted without a tap, whatever the engine decides.
  return Object.defineProperty(sample, "autoAccept", { get: () => false, set: () => {} });
}
