// Suggesting the words that the speaker has added or respelled. They stay apart from the learned words, so that they
// come with learning switched off, outlast "Forget all", and leave nothing behind when they are taken back.

/** After a single letter, an added word would too often take the place of a likelier one. */
const LEAST_TYPED_OF_ADDED = 2;

class AddedWords {
  /** `keyboard` has no corrections yet. */
  constructor(keyboard) {
    // The list as it was built is copied, since forbidding "wachi" later also catches its right spelling "wachi'".
    this.neverAsBuilt = new keyboard.never.constructor(keyboard.never);
    this.orthography = keyboard.orthography;
    this.words = [];
  }

  use(words) {
    const spelled = words.map((word) => ({ word, normal: this.orthography.normalise(word) }));
    this.words = spelled.filter(({ normal }) => !this.neverAsBuilt.forbids(normal));
    // A longer word still gets its turn when more of it is typed.
    this.words.sort((one, other) => one.normal.length - other.normal.length);
  }

  /** The session's suggestions, with an added word in the last place if one goes on from the typed letters. */
  among(suggestions, session, context) {
    if (!this.words.length) return suggestions;
    const { orthography } = this;
    const typed = orthography.normalise(session.keyboard.atCaret(context).typed);
    if (size(typed) < LEAST_TYPED_OF_ADDED) return suggestions;
    const offered = suggestions.map(({ display }) => orthography.normalise(display));
    const found = this.words.find(({ normal }) => normal !== typed && normal.startsWith(typed));
    if (!found || offered.includes(found.normal)) return suggestions;

    const [plain] = session.keyboard.wordList([found.normal]).suggest(context);
    const hasOwnCapitals = orthography.patternOf(found.word) !== 0;
    const kept = suggestions.slice(0, session.slots - 1);
    // Or the session would take the suggestion that lost its place for one that the writer passed over.
    session.seen(kept.length);
    return [...kept, hasOwnCapitals ? recased(plain, context, () => found.word) : plain];
  }
}
