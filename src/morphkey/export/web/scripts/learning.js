// What the page learns from its writer. It is kept in this browser alone, under the page's name.

const MOST_LISTED = 200;
const hasLetter = (token) => /\p{L}/u.test(token);

class Learning {
  /** `onForget` gets the words that the writer has just had forgotten, in this tab or in another. */
  constructor(keyboard, { name, language }, unfinished, onForget) {
    Object.assign(this, { language, unfinished, onForget });
    this.words = new Stored("localStorage", `learned ${name}`);
    this.switchedOff = new Stored("localStorage", `not learning ${name}`);
    this.forgetting = new Stored("localStorage", `forgetting ${name}`);
    this.isKept = true;
    this.session = keyboard.session();
    this.restore();
    this.words.watch(() => this.restore());
    this.switchedOff.watch(() => this.restore());
    this.forgetting.watch((words) => words && onForget(JSON.parse(words)));

    byId("learning").addEventListener("change", (event) => {
      this.session.learning = event.target.checked;
      this.switchedOff.write(!this.session.learning || null);
      if (!this.session.learning) unfinished.dropAll();
      onForget([]);
      this.list();
    });
    byId("find-word").addEventListener("input", () => this.list());
    onClick("forget-all", () => window.confirm(say("forget-all-question")) && this.forgetAll());
  }

  /** Another tab may have switched it while this one slept. */
  get isOn() {
    if (this.switchedOff.isStale) this.restore();
    return this.session.learning;
  }

  get orthography() {
    return this.session.keyboard.orthography;
  }

  /** Go on with another keyboard, and the same learned words. */
  use(keyboard) {
    const earlier = this.session;
    this.session = keyboard.session({ learning: earlier.learning });
    if (this.isKept) this.restore();
    else this.session.load(earlier.save());
  }

  restore() {
    const { session } = this;
    byId("learning").checked = session.learning = !this.switchedOff.read();
    session.clear();
    const saved = this.words.read();
    try {
      if (saved) session.load(saved);
    } catch (unreadable) {
      // Damaged, or from a newer page. Writing matters more, so the page starts with nothing learned.
    }
  }

  /** Change the newest learned words, whichever tab wrote them, and keep the result. */
  change(action) {
    if (this.words.isStale || this.switchedOff.isStale) this.restore();
    const result = action(this.session);
    this.isKept = this.words.write(this.session.words().size ? this.session.save() : null);
    return result;
  }

  /** Unlearn the `wrong` ones among the `tokens` of some sentences, and learn others. Returns each new one's tokens. */
  revise(outdated, sentences) {
    return this.change((session) => {
      if (outdated.length) this.unlearn(outdated);
      return sentences.map((sentence) => {
        const alone = session.keyboard.session({ learning: session.learning });
        for (const each of [session, alone]) each.learn(sentence);
        return JSON.parse(alone.save()).tokens;
      });
    });
  }

  unlearn(sentences) {
    const saved = JSON.parse(this.session.save());
    const gap = this.orthography.sentenceTokens(BLANK).pop();
    for (const { tokens, wrong } of sentences) {
      // A word that has been forgotten since has left a gap in its place.
      const gone = new Set(this.lostOf(tokens));
      const mayBeGap = tokens.map((token) => gone.has(this.orthography.normalise(token)));
      const matches = (stored, index) => stored === tokens[index] || (mayBeGap[index] && !hasLetter(stored));
      let start = saved.tokens.length - tokens.length;
      while (start >= 0 && !tokens.every((_, index) => matches(saved.tokens[start + index], index))) start--;
      if (start < 0) continue;
      const rest = saved.tokens.slice(start, start + tokens.length).map((each) => (wrong.includes(each) ? gap : each));
      saved.tokens.splice(start, tokens.length, ...(rest.some(hasLetter) ? rest : []));
    }
    this.session.load(JSON.stringify(saved));
  }

  /** The words among these tokens, once learned, that are learned no more. */
  lostOf(tokens) {
    const known = this.session.words();
    const words = tokens.filter(hasLetter).map((token) => this.orthography.normalise(token));
    return words.filter((word) => !known.has(word));
  }

  forget(word) {
    this.change((session) => session.forget(word));
    this.forgot([word], say("forgot", { word }));
  }

  forgetAll() {
    const words = this.change((session) => {
      const known = Array.from(session.words().keys());
      session.clear();
      return known;
    });
    this.unfinished.dropAll();
    this.forgot(words, say("forgot-all"));
  }

  forgot(words, message) {
    // Other tabs hear the words go by, and the browser keeps none of them.
    this.forgetting.write(words);
    this.forgetting.write(null);
    this.onForget(words);
    this.list(message);
    byId("learned-note").focus({ preventScroll: true });
  }

  list(message = "") {
    const words = Array.from(this.session.words().keys());
    const sought = this.orthography.normalise(byId("find-word").value.trim());
    const found = words.filter((word) => word.includes(sought));
    const item = (word) => listItem(inLanguage(word, this.language), [say("forget"), () => this.forget(word)]);
    byId("learned").replaceChildren(...found.slice(0, MOST_LISTED).map(item));
    byId("learned-note").textContent = [
      message,
      words.length ? say("words-learned", { count: words.length }) : say("nothing-learned"),
      say(this.isKept ? "learned-stays" : "nothing-kept"),
      found.length > MOST_LISTED ? say("commonest-shown", { count: MOST_LISTED }) : "",
    ].join(" ").trim();
    byId("find-word").hidden = words.length < 10 && !sought;
    byId("forget-all").hidden = !words.length && !this.unfinished.all().length;
  }
}

const inLanguage = (text, language) => element("bdi", { lang: language, translate: "no" }, text);
