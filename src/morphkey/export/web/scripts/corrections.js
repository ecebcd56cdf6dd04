// Making corrections and taking them back: "Never suggest this", a missing word, and a right spelling.

class Corrections {
  /** `makeKeyboard` makes a keyboard with no corrections. `onChange` gets the corrected one whenever they change. */
  constructor(keyboard, makeKeyboard, { name, language, layout, embedded }, desk, onChange) {
    Object.assign(this, { keyboard, makeKeyboard, language, embedded, desk, onChange });
    /** The oldest first. correction_list.js says what a correction is. */
    this.all = [];
    /** Whether closing the page would lose them, because the browser keeps nothing and no file is saved. */
    this.isAtRisk = false;
    if (embedded) {
      window.addEventListener("message", ({ source, origin, data }) => {
        if (source === parent && origin === location.origin && data.morphkey === "never") this.hearHost(data.entries);
      });
      this.tellHost("ready");
      return;
    }
    this.addedWords = new AddedWords(keyboard);
    this.form = new WordForm(desk, layout);
    this.sending = new Sending(name, this);
    this.stored = new StoredCorrections(name, keyboard.orthography);
    this.apply(this.stored.read());
    this.stored.watch(() => this.apply(this.stored.read()));
    window.addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
    onClick("add-word", () => this.askForWord());
  }

  /** In a frame, the page around it keeps the list, and sends it back once the decision is safe. */
  tellHost(morphkey, entry) {
    this.awaited = morphkey === "forbid" ? entry : null;
    parent.postMessage({ morphkey, entry }, location.origin);
  }

  hearHost(entries) {
    this.apply(entries.map((wrong) => ({ wrong })));
    const { awaited } = this;
    if (!entries.includes(awaited)) return;
    this.awaited = null;
    this.offerUndo(outcomeOf({ wrong: awaited }), () => this.tellHost("allow", awaited));
  }

  /** A word at the caret as a list should have it. */
  entryOf(word) {
    const { orthography } = this.keyboard;
    // A capital marks an entry as a name, which is caught inside other words too, so a sentence's capital must go.
    const isName = /\p{Lu}\p{Ll}/u.test(word) && !startsSentence(this.desk.editor.before.replace(/\S{1,64}$/, ""));
    return isName ? word : orthography.normalise(word).replace(/'/g, orthography.apostrophe);
  }

  ask(suggestion) {
    // A suggestion that puts in a missed space shows two words, of which the first is the writer's own.
    const word = this.desk.editor.withSpaces(wordOf(suggestion)).split(" ").pop();
    const entry = this.entryOf(word);
    const isWord = suggestion.kind === "word";
    byId("correct-title").replaceChildren(inLanguage(suggestion.display, this.language));
    byId("correct-meaning").textContent = say(isWord ? "never-word" : "never-part", { word });
    byId("never").onclick = () => {
      this.desk.close(byId("correct"));
      this.make({ wrong: isWord ? entry : `${entry}*` });
    };
    byId("respell").hidden = this.embedded || !isWord;
    byId("respell").onclick = () => this.askForSpelling(entry);
    if (!byId("correct").open) byId("correct").showModal();
  }

  askForSpelling(wrong) {
    this.desk.close(byId("correct"));
    this.form.open({
      title: say("spelling-of", { word: wrong }),
      action: say("accept-spelling"),
      word: wrong,
      problemOf: (right) => (isSameWord(wrong, right, this.keyboard.orthography) ? say("same-spelling") : ""),
      accept: (right) => this.make({ wrong, right }),
    });
  }

  /** A word is found to be missing while it is typed, so the form starts with the selected word or the last one. */
  askForWord() {
    this.desk.close(byId("menu"));
    const { editor } = this.desk;
    const selected = editor.text.slice(editor.area.selectionStart, editor.caret).trim();
    const word = selected || (editor.canSuggest ? this.keyboard.atCaret(editor.before).typed : "");
    this.form.open({
      title: say("missing-word"),
      action: say("accept-word"),
      word: problemAsWord(word) ? "" : this.entryOf(word),
      isSelected: true,
      accept: (right) => this.make({ right }),
    });
  }

  make(correction) {
    if (this.embedded) return this.tellHost("forbid", correction.wrong);
    const put = (list, each) => withCorrection(list, each, this.keyboard.orthography);
    const before = this.newest();
    const after = put(before, correction);
    const [lost, gained] = [without(before, after), without(after, before)];
    this.keep(after);
    const subjects = lost.map((each) => wordsOf(each)[0]);
    const replaced = lost.length ? say("replaces", { word: subjects.join(", ") }) : "";
    // Another tab may change the list before Undo is pressed, so only this change is reversed.
    const undo = () => this.keep(lost.reduce(put, without(this.newest(), gained)));
    this.offerUndo(`${outcomeOf(correction)} ${replaced}`.trim(), lost.length + gained.length ? undo : null);
  }

  takeBack(correction) {
    if (this.embedded) this.tellHost("allow", correction.wrong);
    else this.keep(without(this.newest(), [correction]));
  }

  offerUndo(message, undo) {
    const action = () => {
      undo();
      this.desk.editor.focus();
    };
    notify(message, say("undo"), undo && action);
  }

  /** The corrections, whichever tab wrote them last. */
  newest() {
    if (this.stored.isStale) this.apply(this.stored.read());
    return this.all;
  }

  keep(corrections) {
    this.isAtRisk = !this.stored.write(corrections) && corrections.length > 0;
    this.apply(corrections);
  }

  apply(corrections) {
    const [now, earlier] = [new Set(forbiddenIn(corrections)), new Set(forbiddenIn(this.all))];
    // A keyboard cannot allow a word again, so a fresh one takes its place.
    const startsAfresh = Array.from(earlier).some((entry) => !now.has(entry));
    if (startsAfresh) this.keyboard = this.makeKeyboard();
    const added = Array.from(now).filter((entry) => startsAfresh || !earlier.has(entry));
    for (const entry of added) this.keyboard.forbid(entry);
    // The notice may be about a correction that is gone.
    if (startsAfresh || without(this.all.filter(({ right }) => right), corrections).length) notify();
    this.all = corrections;
    if (!this.embedded) this.addedWords.use(acceptedIn(corrections));
    if (startsAfresh || added.length) this.onChange(this.keyboard);
    else this.desk.suggestions.refresh();
    this.list();
  }

  /** A session's suggestions, and an added word if one fits. */
  withAddedWord(suggestions, session, context) {
    return this.embedded ? suggestions : this.addedWords.among(suggestions, session, context);
  }

  list(message = "") {
    const item = (correction) => {
      const takeBack = () => {
        this.takeBack(correction);
        byId("corrections-note").focus({ preventScroll: true });
      };
      const words = wordsOf(correction).map((word) => inLanguage(word, this.language));
      const subject = words.length > 1 ? element("span", {}, words[0], arrow(), words[1]) : words[0];
      return listItem(subject, [say(correction.right ? "take-back" : "allow"), takeBack]);
    };
    const fill = (id, belongs) => {
      const items = this.all.filter(belongs).reverse().map(item);
      byId(id).replaceChildren(...items);
      byId(`${id}-title`).hidden = this.embedded || !items.length;
    };
    fill("corrections", ({ right }) => !right);
    fill("spellings", ({ wrong, right }) => wrong && right);
    fill("additions", ({ wrong }) => !wrong);
    byId("corrections-note").textContent = message || (this.isAtRisk ? say("nothing-kept") : "");
    if (!this.embedded) this.sending.show();
  }

  savedAs(file) {
    this.isAtRisk = false;
    this.list(say("saved-as", { file }));
  }
}

const written = (entry) => entry.replace(/\*$/, "…");
const wordsOf = ({ wrong, right }) => [wrong, right].filter(isText).map(written);
const arrow = () => (labels.direction === "rtl" ? " ← " : " → ");

function outcomeOf({ wrong, right }) {
  if (!right) return say("never-done", { word: written(wrong) });
  return say(wrong ? "spelling-done" : "word-added", { word: right });
}
