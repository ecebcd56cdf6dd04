// One person's typing, and what it has learned: session.py and memory.py.

class Session {
  constructor(keyboard, learning) {
    Object.assign(this, { keyboard, learning, memory: new Memory(keyboard), word: null });
  }

  suggest(context) {
    const { before, typed } = this.keyboard.atCaret(context);
    if (points(typed).length > LONGEST_WORD) return [];
    if (!this.word || this.word.before !== before || this.word.memoryVersion !== this.memory.version) {
      this.word = new Word(this.keyboard, this.memory, before);
    }
    return this.word.suggest(typed);
  }

  learn(sentence) {
    if (this.learning) this.memory.learn(sentence);
  }

  words() {
    const counts = new Map();
    for (const token of this.memory.tokens.filter(isWord)) {
      const word = this.keyboard.orthography.normalise(token);
      counts.set(word, (counts.get(word) || 0) + 1);
    }
    return new Map(sortedBy(Array.from(counts), (entry) => -entry[1]));
  }

  forget(word) {
    const normalise = (text) => this.keyboard.orthography.normalise(text);
    const normal = normalise(word.trim());
    if (!this.memory.patterns.has(normal)) return false;
    this.memory.replace(this.memory.tokens.map((token) => (normalise(token) === normal ? GAP_TOKEN : token)));
    return true;
  }

  clear() {
    this.memory.replace([]);
  }

  save() {
    return JSON.stringify({ "morphkey learned": FORMAT_VERSION, tokens: this.memory.tokens });
  }

  load(text) {
    let saved;
    try {
      saved = JSON.parse(text) || {};
    } catch (notJson) {
      saved = {};
    }
    const { "morphkey learned": version, tokens } = saved;
    if (version > FORMAT_VERSION) throw new Error("These learned words were saved by a newer morphkey.");
    if (typeof version !== "number" || !Array.isArray(tokens) || tokens.some((token) => typeof token !== "string")) {
      throw new Error("This is not a file of learned words, or it is damaged.");
    }
    this.memory.replace(tokens);
  }
}

class Word {
  constructor(keyboard, memory, before) {
    Object.assign(this, { keyboard, before, memoryVersion: memory.version, shown: [] });
    this.lead = keyboard.orthography.readLead(before);
    this.completer = new Completer(keyboard, memory, this.lead.tokens);
  }

  suggest(typed) {
    const normal = this.keyboard.orthography.normalise(typed);
    this.shown = this.shown.filter(({ start }) => start !== normal && normal.startsWith(start));
    const offers = this.offers(normal, this.shown);
    this.shown.push({ start: normal, offers });
    return writeOffers(offers, typed, this.lead, this.keyboard.orthography);
  }

  offers(normal, shown) {
    const passed = [].concat(...shown.map(({ offers }) => offers.map((offer) => offer.text)));
    const added = (offer) => points(offer.text).slice(points(normal).length).join("");
    return this.completer.offers(normal, passed).filter((offer) => !this.keyboard.never.forbids(added(offer)));
  }
}

class Memory {
  constructor(keyboard) {
    Object.assign(this, { keyboard, version: 0 });
    this.replace([]);
  }

  learn(text) {
    const tokens = this.keyboard.orthography.sentenceTokens(lastPoints(text, MOST_LEARNED));
    if (tokens.length > 1) this.add(tokens);
    if (this.size > MOST_LEARNED) this.replace(this.condensed());
  }

  replace(tokens) {
    Object.assign(this, {
      alphabet: this.keyboard.alphabet,
      counts: new Trie(1),
      patterns: new Map(),
      tokens: [],
      size: 0,
    });
    this.version++;
    for (let start = 0, end; start < tokens.length; start = end) {
      end = tokens.indexOf(STOP_TOKEN, start + 1);
      if (end < 0) end = tokens.length;
      this.add(tokens.slice(start, end));
    }
  }

  add(tokens) {
    const { orthography } = this.keyboard;
    const text = this.keyboard.spellOut(tokens.map((token) => orthography.normalise(token)));
    const normals = text.split(" ");
    tokens.forEach((written, index) => {
      const normal = normals[index];
      const opensSentence = !index || tokens[index - 1] === STOP_TOKEN;
      this.tokens.push(normal === GAP_TOKEN ? GAP_TOKEN : written);
      if (isWord(normal)) {
        this.patterns.set(normal, opensSentence ? this.patterns.get(normal) || 0 : orthography.patternOf(written));
      }
    });
    this.alphabet = this.alphabet.extended(text);
    const symbols = this.alphabet.encode(text);
    this.size += symbols.length;
    this.version++;
    this.counts = this.counts.withRoomFor(CACHE_ORDER * symbols.length);
    countInto(this.counts, symbols);
  }

  condensed() {
    const { keyboard, tokens } = this;
    let split = tokens.length;
    for (let size = 0; split && (size += points(tokens[split - 1]).length + 1) <= MOST_LEARNED / 2;) split--;
    const kept = [];
    let room = MOST_LEARNED / 4;
    for (const word of new Set(tokens.slice(0, split).reverse().filter(isWord))) {
      const isNew = !keyboard.attests(keyboard.orthography.normalise(word) + " ");
      if (isNew && (room -= points(word).length + 3) > 0) kept.push(word, GAP_TOKEN);
    }
    return kept.reverse().concat(tokens.slice(split));
  }
}
