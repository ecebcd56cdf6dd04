// A keyboard's tables: keyboard.py and alphabet.py.

class Alphabet {
  constructor(symbols) {
    this.symbols = symbols;
    this.numbers = new Map(symbols.map((symbol, number) => [symbol, number]));
    this.joining = this.encode(symbols.filter((symbol) => JOINS.test(symbol)).join(""));
  }

  encode(text) {
    return points(text).map((letter) => this.numbers.get(letter) || GAP);
  }

  decode(numbers) {
    return numbers.map((number) => this.symbols[number]).join("");
  }

  extended(text) {
    const lacking = Array.from(new Set(text)).filter((letter) => !this.numbers.has(letter));
    return lacking.length ? new Alphabet(this.symbols.concat(lacking).slice(0, MOST_SYMBOLS)) : this;
  }
}

class Keyboard {
  constructor(data) {
    this.orthography = new Orthography(data.orthography);
    this.alphabet = new Alphabet(points(data.symbols));
    this.standIns = data.standIns;
    this.signs = signsForLetters(this.standIns);
    this.channel = new Channel(this.alphabet, this.standIns, new Map(data.neighbours));
    this.lexicon = unpackLexicon(readNumbers(data.words), data.patterns.length > 1);
    this.accepted = unpackLexicon(readNumbers(data.accepted), false);
    this.strayCost = data.strayCost;
    this.leastNewWord = data.leastNewWord;
    this.patterns = data.patterns;
    this.languageModel = {
      varieties: data.varieties.map(({ ngrams, weights, isSecondLanguage }, number) => {
        return { ngrams: unpackAutomaton(readNumbers(ngrams)), weights, isSecondLanguage, at: PARTS + PART * number };
      }),
      lexicon: this.lexicon,
      network: new Network(data.network),
      learned: new Trie(1),
      recent: new Trie(1),
      cacheWeights: data.cacheWeights,
      symbols: this.alphabet.symbols.length,
    };
    this.offer = data.offer;
    this.knownLetters = new Set(data.knownLetters);
    this.attestedOnly = data.attestedOnly;
    this.never = new NeverList(data.never);
  }

  suggest(context, { slots } = {}) {
    return this.session({ slots }).suggest(context);
  }

  // Stops offering a word, also in sessions that are open. A * at its start or end stands for any letters.
  forbid(entry) {
    this.never.add(this.orthography.normalise(entry.trim()));
  }

  session({ learning = true, slots = SLOTS, offer = this.offer } = {}) {
    return new Session(this, learning, slots, offer);
  }

  // The baseline for trials: the first of `words`, which are in normal spelling, that go on from the typed letters.
  wordList(words) {
    const { orthography, lexicon } = this;
    const suggest = (context) => {
      const { before, typed } = this.atCaret(context);
      const normal = orthography.normalise(typed);
      const found = words.filter((word) => word.startsWith(normal)).slice(0, SLOTS);
      const offers = found.map((word) => {
        const number = lexicon.value[lexicon.followAll(this.alphabet.encode(word + " "))];
        return { text: word + " ", attested: true, pattern: this.patterns[number] || 0 };
      });
      return writeOffers(offers, new Typing(typed, normal, orthography.readLead(before), orthography), SLOTS, 0);
    };
    return { suggest };
  }

  attests(prefix) {
    return this.lexicon.followAll(this.alphabet.encode(prefix)) !== OUTSIDE;
  }

  // A word without the marks that the corpus omits.
  readable(normal) {
    const isKnown = (letter) => this.knownLetters.has(letter);
    const plainer = (letter) => {
      if (PASSED_OVER.test(letter)) return "";
      const [base, ...marks] = points(letter.normalize("NFD"));
      return marks.concat("").map((mark) => (base + mark).normalize("NFC")).find(isKnown) || letter;
    };
    return points(normal).map((letter) => (isKnown(letter) ? letter : plainer(letter))).join("") || normal;
  }

  spellOut(tokens) {
    const isHidden = (word) => this.never.forbids(word) || points(word).length > LONGEST_WORD;
    return tokens.map((word) => (isHidden(word) ? GAP_TOKEN : word) + " ").join("");
  }

  // The word being typed, and as much of the text before it as is read.
  atCaret(context) {
    const { orthography } = this;
    const end = lastPoints(context, 2 * LONGEST_WORD);
    let typed = orthography.wordAtEnd(end);
    const spelled = orthography.wordAtEnd(translate(end, this.signs));
    const longer = lastPoints(end, points(spelled).length);
    if (longer.length > typed.length && !wantsSpace(end.slice(0, -longer.length))) {
      const endsInLetter = lastPoints(end, 1) === lastPoints(spelled, 1);
      if (endsInLetter || this.attests(orthography.normalise(spelled))) typed = longer;
    }
    typed = this.withStrayDigit(end, typed);
    const normal = points(orthography.normalise(typed));
    const attests = (start, end) => this.attests(normal.slice(start, end).join(""));
    if (normal[0] === "'" && normal.length > 2 && !attests(0, 3) && attests(1)) typed = typed.slice(1);
    return { typed, before: lastPoints(context.slice(0, context.length - typed.length), CONTEXT) };
  }

  withStrayDigit(context, typed) {
    const { orthography } = this;
    const head = context.slice(0, context.length - typed.length);
    const letters = BELOW_DIGITS.get(head.slice(-1));
    if (!letters) return typed;
    const start = orthography.wordAtEnd(head.slice(0, -1));
    if (wantsSpace(head.slice(0, -1 - start.length)) || points(start + typed).length < 2) return typed;
    const isKnown = points(letters).some((letter) => this.attests(orthography.normalise(start + letter + typed)));
    return isKnown || (start && typed) ? start + head.slice(-1) + typed : typed;
  }
}
