// The best ways to go on with one word, given the text before it: completion.py.

class Completer {
  constructor(keyboard, model, channel, learned, before) {
    const { leastNewWord, strayCost, attestedOnly } = keyboard;
    const symbols = channel.alphabet.encode(before);
    this.model = changed(model, { recent: new Trie(symbols.length * CACHE_ORDER), runs: 0 });
    countInto(this.model.recent, symbols.slice(1));
    Object.assign(this, { keyboard, channel, learned, start: startState(model), root: null });
    this.rules = { joining: channel.alphabet.joining, leastNewWord, strayCost, attestedOnly };
    const remembered = model.varieties.length > 1 ? REMEMBERED : ORDER;
    for (const symbol of symbols.slice(-remembered)) advance(this.model, this.start, symbol);
  }

  complete(typed, touches, passed, slots) {
    const { never } = this.keyboard;
    const added = (text) => points(text).slice(points(typed).length).join("");
    const isForbidden = ({ text }) => never.forbids(wordOf(text)) || never.forbids(added(text));
    for (const candidates = this.candidates(typed, touches, passed, slots); ; ) {
      const chosen = choose(candidates, slots);
      const found = chosen.map((candidate) => this.completion(typed, candidate));
      if (!found.some(isForbidden)) return found;
      chosen.forEach((candidate, index) => isForbidden(found[index]) && (candidate.worth = 0));
    }
  }

  candidates(typed, touches, passed, slots) {
    const { keyboard, channel, model, learned } = this;
    if (!this.root || model.runs > TREE_ROOM) {
      this.root = Object.assign(new Prefix(null, GAP), { state: this.start });
      model.runs = 0;
    }
    const shown = passed.filter((text) => !typed.startsWith(text)).map((text) => channel.alphabet.encode(text));
    const guides = { lexicon: keyboard.lexicon, accepted: keyboard.accepted, learned, passed: setOf(shown) };
    const readings = readTyping(model, this.root, channel.typing(typed, touches));
    const symbols = channel.alphabet.encode(typed);
    const paths = search(model, this.root, guides, symbols, readings, TUNING.least_probability / slots);
    return rank(paths, symbols.length, this.rules);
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
