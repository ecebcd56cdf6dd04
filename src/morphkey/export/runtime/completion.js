// The best ways to go on with one word, given the text before it: completion.py.

class Completer {
  constructor(keyboard, memory, lead) {
    Object.assign(this, { keyboard, memory, alphabet: memory.alphabet, start: startState() });
    const before = this.alphabet.encode(keyboard.spellOut(lead));
    const recent = new Trie(before.length * CACHE_ORDER);
    countInto(recent, before.slice(1));
    this.tables = {
      ngrams: keyboard.ngrams,
      learned: memory.counts,
      recent,
      lexicon: keyboard.lexicon,
      cacheWeights: keyboard.cacheWeights,
      joining: this.alphabet.joining,
      probabilities: new Float64Array(this.alphabet.symbols.length),
    };
    read(this.tables, this.start, before.slice(-ORDER), false);
  }

  offers(typed, passed) {
    const isKnown = !typed || last(this.alphabet.encode(typed)) >= FIRST_LETTER;
    let offers = isKnown ? this.complete(typed, passed, this.keyboard.attestedOnly, 0) : [];
    const isGuess = (offer) =>
      !(offer.text.startsWith(typed) && (offer.attested || this.memory.patterns.has(wordOf(offer.text))));
    const corrections = this.corrections(typed, passed);
    if (corrections.length) {
      const merged = new Map(offers.concat(this.complete(typed, passed, true, 0)).map((offer) => [offer.text, offer]));
      offers = sortedBy(Array.from(merged.values()), isGuess).slice(0, SLOTS);
    }
    for (const correction of corrections) {
      const isWeaker = (offer) => offer.gain < correction.gain && isGuess(offer);
      if (offers.length === SLOTS) {
        const weakest = sortedBy(offers.filter(isWeaker), (offer) => offer.gain)[0];
        if (correction.odds < 1 || !weakest) continue;
        offers.splice(offers.indexOf(weakest), 1);
      }
      if (offers.every((offer) => offer.text !== correction.text)) {
        let place = offers.length;
        while (place && isWeaker(offers[place - 1])) place--;
        offers.splice(place, 0, correction);
      }
    }
    return offers;
  }

  corrections(typed, passed) {
    const mended = typed ? Array.from(correctionCandidates(this.keyboard, this.alphabet, typed)) : [];
    if (!mended.length) return [];
    const asTyped = this.logProbability(typed);
    const weighed = mended.map(([meant, probability]) => ({
      meant,
      odds: probability * Math.exp(Math.min(this.logProbability(meant) - asTyped, 50)),
    }));
    const least = TUNING.slot_cost * (1 + weighed.reduce((sum, each) => sum + each.odds, 0));
    const found = [];
    for (const { meant, odds } of sortedBy(weighed, (each) => -each.odds).slice(0, MOST_CORRECTIONS)) {
      for (const offer of odds >= LEAST_ODDS ? this.complete(meant, passed, true, CORRECTION_HEAD_START) : []) {
        Object.assign(offer, { odds, gain: offer.gain * odds });
        if (!offer.text.startsWith(typed) && !typed.startsWith(offer.text) && offer.gain > least) found.push(offer);
      }
    }
    return sortedBy(found, (offer) => -offer.gain).slice(0, MOST_CORRECTIONS);
  }

  logProbability(typed) {
    return read(this.tables, this.start.slice(), this.alphabet.encode(typed), true);
  }

  complete(typed, passed, attestedOnly, headStart) {
    const symbols = this.alphabet.encode(typed);
    const state = this.start.slice();
    read(this.tables, state, symbols, false);
    const rests = passed.filter((text) => text.startsWith(typed)).map((text) => text.slice(typed.length));
    const paths = search(
      this.tables,
      state,
      symbols,
      setOf(rests.map((rest) => this.alphabet.encode(rest))),
      attestedOnly
    );
    const { never } = this.keyboard;
    const isForbidden = ({ text }) => (text.endsWith(" ") ? never.forbids(wordOf(text)) : never.forbidsPrefix(text));
    for (;;) {
      const chosen = choose(paths, headStart);
      const offers = chosen.map(({ path, gain }) => this.offer(typed, path, gain));
      if (!offers.some(isForbidden)) return offers;
      chosen.forEach(({ path }, index) => isForbidden(offers[index]) && (path.boundary = 0));
    }
  }

  offer(typed, path, gain) {
    const symbols = [];
    for (let each = path; each.parent; each = each.parent) symbols.unshift(each.symbol);
    const text = typed + this.alphabet.decode(symbols);
    let known = path;
    while (known.parent && known.word === OUTSIDE) known = known.parent;
    const attested = path.word !== OUTSIDE;
    let pattern = this.memory.patterns.get(wordOf(text));
    if (attested || (pattern === undefined && known.parent && points(typed).length + known.length >= NAME_STEM)) {
      pattern = this.keyboard.patterns[this.keyboard.lexicon.value[known.word]];
    }
    return { text, gain, attested, pattern: pattern || 0 };
  }
}

const wordOf = (text) => text.replace(/ $/, "");
