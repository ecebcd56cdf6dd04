// The best ways to go on with one word, given the text before it: completion.py.

class Completer {
  constructor(keyboard, model, channel, learned, before, offer) {
    const { leastNewWord, strayCost, attestedOnly } = keyboard;
    const symbols = channel.alphabet.encode(before);
    this.model = changed(model, { recent: new Trie(symbols.length * CACHE_ORDER), runs: 0 });
    countInto(this.model.recent, symbols.slice(1));
    Object.assign(this, { keyboard, channel, learned, offer, unspaced: stateAfter(this.model, symbols.slice(0, -1)) });
    advance(this.model, (this.start = this.unspaced.slice()), last(symbols));
    this.root = null;
    this.rules = { joining: channel.alphabet.joining, leastNewWord, strayCost, attestedOnly, fewestAdded: 2 };
  }

  complete(typed, touches, passed, slots, isRespaced = false) {
    const rules = isRespaced ? changed(this.rules, { fewestAdded: 1 }) : this.rules;
    const [typing, least] = [this.channel.typing(typed, touches), TUNING.least_probability / slots];
    const candidates = this.decoded(typed, typing, passed, least, rules, TUNING.passed_over);
    if (isRespaced) candidates.forEach((candidate) => (candidate.worth += TUNING.spacing_worth));
    for (;;) {
      const chosen = choose(candidates, slots, SLOT_COSTS[this.offer]);
      const found = chosen.map((candidate) => this.completion(typed, candidate));
      const forbidden = chosen.filter((_, index) => this.isForbidden(typed, found[index].text));
      if (!forbidden.length) return found;
      forbidden.forEach((candidate) => (candidate.worth = 0));
    }
  }

  endings(word, passed, chosen, slots) {
    const rules = this.rules.leastNewWord <= 1 ? changed(this.rules, { leastNewWord: 0 }) : this.rules;
    const typing = this.channel.faultless(word);
    const candidates = this.decoded(word, typing, passed.concat(word + " "), LEAST_ENDING, rules, ENDED);
    const [taken, found] = [chosen.map(({ text }) => text), []];
    for (const candidate of sortedBy(candidates, ({ path }) => -path.probability)) {
      const ending = changed(this.completion(word, candidate), { gain: 0 });
      if (isUnvouched(candidate.path)) ending.text = wordOf(ending.text);
      const isApart = !taken.some((text) => ending.text.startsWith(text) || text.startsWith(ending.text));
      const isLikely = candidate.path.probability / this.whole >= LEAST_ENDING;
      const isWanted = taken.length < slots && isLikely && passed.indexOf(ending.text) < 0;
      if (isWanted && isApart && !this.isForbidden(word, ending.text)) {
        taken.push(ending.text);
        found.push(ending);
      }
    }
    return found;
  }

  decoded(typed, typing, passed, least, rules, passedOver) {
    const { keyboard, channel, model, learned } = this;
    if (!this.root || model.runs > TREE_ROOM) {
      this.root = Object.assign(new Prefix(null, GAP), { state: this.start });
      model.runs = 0;
    }
    const shown = passed.filter((text) => !typed.startsWith(text)).map((text) => channel.alphabet.encode(text));
    const guides = { lexicon: keyboard.lexicon, accepted: keyboard.accepted, learned, passed: setOf(shown), passedOver };
    const { readings, logProbability } = readTyping(model, this.root, typing);
    const symbols = channel.alphabet.encode(typed);
    const paths = search(model, this.root, guides, symbols, readings, least);
    Object.assign(this, { logProbability, whole: paths[0].probability });
    return rank(RANKERS[this.offer], paths, symbols.length, rules);
  }

  isForbidden(typed, text) {
    const { never } = this.keyboard;
    return never.forbids(wordOf(text)) || never.forbids(points(text).slice(points(typed).length).join(""));
  }

  completion(typed, { path, probability, worth }) {
    const lineage = [];
    for (let each = path; each.parent; each = each.parent) lineage.unshift(each);
    const rest = this.channel.alphabet.decode(lineage.slice(path.asTyped).map((each) => each.node.symbol));
    const text = points(typed).slice(0, path.asTyped).join("") + rest;
    const word = path.attested ? lineage[path.attested - 1].word : ROOT;
    return { text, gain: probability * worth, attested: path.attested, word };
  }
}

const wordOf = (text) => text.replace(/ $/, "");
