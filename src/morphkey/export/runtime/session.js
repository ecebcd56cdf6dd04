// One person's typing, and what it has learned: session.py and memory.py.

class Session {
  constructor(keyboard, learning, slots, offer) {
    if (!SLOT_COSTS.hasOwnProperty(offer)) throw new RangeError(`A keyboard cannot offer ${offer}. Choose many or few.`);
    if (!Number.isInteger(slots) || slots < 1 || slots > MOST_SLOTS) {
      throw new RangeError(`A keyboard cannot show ${slots} suggestions. Give a number from 1 to ${MOST_SLOTS}.`);
    }
    Object.assign(this, { keyboard, learning, slots, offer, memory: new Memory(keyboard), word: null, left: null });
  }

  suggest(context, touches = []) {
    const { before, typed } = this.keyboard.atCaret(context);
    if (points(typed).length > LONGEST_WORD) return [];
    if (!this.word || !this.word.follows(before)) {
      const undone = this.left && this.left.follows(before) && this.left.typed === typed && this.left;
      [this.left, this.word] = [this.word, undone || new Word(this.keyboard, this.memory, before, this.offer)];
    }
    return this.word.suggest(typed, touches.slice(Math.max(0, touches.length - points(typed).length)), this.slots);
  }

  seen(count) {
    if (this.word) this.word.seen(count);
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

  knows(prefix) {
    return this.lexicon.followAll(this.channel.alphabet.encode(prefix)) !== OUTSIDE || this.keyboard.attests(prefix);
  }

  replace(tokens) {
    Object.assign(this, {
      channel: this.keyboard.channel,
      languageModel: changed(this.keyboard.languageModel, { learned: new Trie(1) }),
      lexicon: new Trie(1),
      patterns: new Map(),
      tokens: [],
      size: 0,
    });
    this.version++;
    for (let start = 0, end; start < tokens.length; start = end) {
      end = tokens.indexOf(STOP_TOKEN, start + 1);
      if (end < 0) end = tokens.length;
      this.add(tokens.slice(start, end), tokens.length - end < ADAPTED_TOKENS);
    }
  }

  add(tokens, adapts = true) {
    const { keyboard } = this;
    const normals = keyboard.spellOut(tokens.map((token) => keyboard.orthography.normalise(token))).split(" ");
    const pairs = tokens.map((written, index) => {
      const normal = normals[index];
      const opensSentence = !index || tokens[index - 1] === STOP_TOKEN;
      const mend = this.mended(normal);
      this.tokens.push(normal === GAP_TOKEN ? GAP_TOKEN : written);
      this.size += points(normal).length + 1;
      if (isWord(normal)) {
        const pattern = opensSentence ? this.patterns.get(normal) || 0 : keyboard.orthography.patternOf(written);
        this.patterns.set(normal, pattern);
      }
      return { word: normal, mend };
    });
    this.version++;
    const apart = pairs.filter(({ mend }) => mend).map(({ word }) => `${GAP_TOKEN} ${word}`);
    const text = [...pairs.map(({ word, mend }) => mend || word), ...apart].join(" ") + " ";
    const alphabet = this.channel.alphabet.extended(text);
    if (alphabet !== this.channel.alphabet) this.channel = new Channel(alphabet, keyboard.standIns, this.channel.keys);
    const symbols = alphabet.encode(text);
    const model = changed(this.languageModel, { symbols: alphabet.symbols.length });
    this.languageModel = adapts ? adaptedTo(model, symbols.slice(0, ADAPTED_SYMBOLS)) : model;
    countInto((this.languageModel.learned = model.learned.withRoomFor(CACHE_ORDER * symbols.length)), symbols);
    const words = pairs.filter(({ word, mend }) => isWord(word) && !mend).map(({ word }) => alphabet.encode(word + " "));
    this.lexicon = setOf(words, this.lexicon);
  }

  mended(normal) {
    const { keyboard } = this;
    if (!isWord(normal) || this.patterns.has(normal) || keyboard.attests(normal + " ")) return "";
    return wordOf(keyboard.alphabet.decode(findNeighbour(keyboard.lexicon, keyboard.alphabet.encode(normal + " ")) || []));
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
