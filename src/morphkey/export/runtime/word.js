// The typing of one word: word.py.

class Word {
  constructor(keyboard, memory, before, offer) {
    Object.assign(this, { keyboard, memory, before, offer, memoryVersion: memory.version, typed: "", shown: [] });
    this.earlier = { typed: "", shown: [] };
    this.lead = keyboard.orthography.readLead(before);
    this.names = [];
    memory.patterns.forEach((pattern, word) => pattern && this.names.push(word));
    this.spelled = keyboard.spellOut(this.lead.tokens.map(this.readable, this));
    this.completer = new Completer(keyboard, memory.languageModel, memory.channel, memory.lexicon, this.spelled, offer);
  }

  follows(before) {
    return this.before === before && this.memoryVersion === this.memory.version;
  }

  suggest(typed, touches, slots) {
    const { orthography } = this.keyboard;
    if (typed !== this.typed) {
      const shown = this.earlier.typed === typed ? this.earlier.shown : this.shown;
      Object.assign(this, { earlier: { typed: this.typed, shown: this.shown }, typed, shown });
    }
    const normal = this.readable(orthography.normalise(typed));
    this.shown = this.shown.filter(({ start }) => start !== normal && normal.startsWith(start));
    const keysOf = (touch) => new Map(Object.keys(touch).map((key) => [orthography.normalise(key), touch[key]]));
    const keys = points(normal).length === points(typed).length ? touches.map((touch) => touch && keysOf(touch)) : [];
    const names = this.names.filter((word) => word.startsWith(normal));
    const leadsToAName = (text) => names.some((name) => (name + " ").startsWith(text));
    const passed = [].concat(...this.shown.map(({ texts }) => texts)).filter((text) => !leadsToAName(text));
    const completed = this.completer.complete(normal, keys, passed, slots);
    const { found = completed, respaced = [], leads } = this.withOtherSpacing(typed, normal, completed, slots);
    const ownSlots = slots - respaced.length;
    if (found.length < ownSlots && this.offer === "many" && this.memory.knows(normal + " ")) {
      found.push(...this.completer.endings(normal, passed, found, ownSlots));
    }
    this.shown.push({ start: normal, texts: found.map(({ text }) => text) });
    const written = this.written(found, typed, normal, ownSlots);
    return leads ? respaced.concat(written) : written.concat(respaced);
  }

  seen(count) {
    if (this.shown.length) last(this.shown).texts.splice(count);
  }

  withOtherSpacing(typed, normal, found, slots) {
    const { keyboard, memory, completer } = this;
    const symbols = memory.channel.alphabet.encode(normal);
    const spacing = normal && this.spacer().otherSpacing(symbols, completer.logProbability);
    const pieces = spacing && this.respacedPieces(typed, normal, spacing.place);
    if (!pieces) return {};
    const { old, head, rest, before } = pieces;
    if (!this.respaced || !this.respaced.follows(before)) this.respaced = new Word(keyboard, memory, before, this.offer);
    const letters = this.readable(keyboard.orthography.normalise(rest));
    const all = points(rest).length <= LONGEST_WORD ? this.respaced.completer.complete(letters, [], [], slots, true) : [];
    const gains = all.map(({ gain }) => gain * spacing.probability);
    const own = found.map(({ gain }) => gain * (1 - spacing.probability));
    const least = sortedBy(gains.concat(own, new Array(slots).fill(SLOT_COSTS[this.offer])), (gain) => -gain)[slots - 1];
    const mends = all.filter((_, index) => gains[index] >= least);
    const respaced = this.respaced.written(mends, rest, letters, mends.length).map((suggestion) => {
      const kept = points(rest).slice(0, points(rest).length - suggestion.delete);
      const { count, insert } = difference(old, head + kept.join("") + suggestion.insert);
      return changed(suggestion, { insert, delete: count, display: head + suggestion.display });
    });
    const kept = found.filter((_, index) => own[index] >= least).slice(0, slots - mends.length);
    return { found: kept, respaced, leads: !own.length || gains[0] > own[0] };
  }

  // `head` is the word that the mend finishes, `rest` the one that it goes on with, and `old` what stands there now.
  respacedPieces(typed, normal, place) {
    const { previous, before } = this;
    const { orthography } = this.keyboard;
    if (place === JOINED) {
      const old = previous + before.slice(-1) + typed;
      return { old, head: "", rest: previous + typed, before: before.slice(0, -previous.length - 1) };
    }
    const [letters, start] = [points(typed), points(normal).slice(0, place).join("")];
    for (let end = letters.length - 1; end > 0; end--) {
      const word = letters.slice(0, end).join("");
      if (this.readable(orthography.normalise(word)) !== start) continue;
      const head = word + orthography.separator;
      return { old: typed, head, rest: typed.slice(word.length), before: before + head };
    }
    return null;
  }

  spacer() {
    if (!this.ownSpacer) {
      const { keyboard, memory, before, spelled } = this;
      const isSpaced = [" ", keyboard.orthography.separator].indexOf(before.slice(-1)) >= 0;
      this.previous = isSpaced && isWord(spelled.slice(-2, -1)) ? keyboard.atCaret(before.slice(0, -1)).typed : "";
      this.ownSpacer = new Spacer(memory.languageModel, memory.lexicon, this.completer.unspaced, Boolean(this.previous));
    }
    return this.ownSpacer;
  }

  readable(normal) {
    const plain = this.keyboard.readable(normal);
    return plain === normal || this.memory.knows(normal) ? normal : plain;
  }

  written(found, typed, normal, slots) {
    const leastGain = this.offer === "few" ? SLOT_COSTS.few : 0;
    const typing = new Typing(typed, normal, this.lead, this.keyboard.orthography);
    return writeOffers(found.map(this.asOffer, this), typing, slots, leastGain);
  }

  asOffer({ text, gain, attested, word }) {
    const isAttested = attested === points(text).length;
    let pattern = this.memory.patterns.get(wordOf(text));
    if (isAttested || (pattern === undefined && attested >= NAME_STEM)) {
      pattern = this.keyboard.patterns[this.keyboard.lexicon.value[word]];
    }
    return { text, gain, attested: isAttested, pattern: pattern || 0 };
  }
}
