// What the typed letters may have meant: tree.py, channel.py and readings.py.

// A node of the tree of prefixes that have been tried for one word.
class Prefix {
  constructor(parent, symbol) {
    Object.assign(this, { parent, symbol, children: [], state: null, probabilities: null });
    this.boundary = this.context = this.second = 0;
    // The shares of the present readings that end here, and that go on past it.
    this.here = this.past = 0;
  }

  child(symbol) {
    return this.children[symbol] || (this.children[symbol] = new Prefix(this, symbol));
  }

  following(model) {
    if (!this.probabilities) {
      if (this.parent) advance(model, (this.state = this.parent.state.slice()), this.symbol);
      const found = predict(model, this.state, (this.probabilities = new Array(model.symbols)));
      [this.context, this.boundary, this.second] = [found.context, found.boundary, found.second];
      model.runs++;
    }
    return this.probabilities;
  }
}

class Channel {
  constructor(alphabet, standIns, keys) {
    Object.assign(this, { alphabet, keys, standIns: new Map(), rows: new Map() });
    this.isUsual = !keys.size || Array.from(keys.keys()).some((key) => NEIGHBOURS.has(key));
    for (const [typed, meant] of standIns) {
      const symbols = alphabet.encode(meant);
      if (Math.max(points(typed).length, symbols.length) <= LONGEST_EDIT && symbols.indexOf(GAP) < 0) {
        this.standIns.set(typed, (this.standIns.get(typed) || []).concat([symbols]));
      }
    }
    this.omissible = this.row("");
  }

  // For each typed letter: its symbol, what it may have been typed for, what may be missing before it, and the longer
  // edits that end with it.
  typing(typed, touches) {
    const letters = points(typed);
    const symbols = this.alphabet.encode(typed);
    return letters.map((letter, place) => {
      const [symbol, end] = [symbols[place], place + 1];
      const share = Math.max(Math.pow(CHANNEL.unnoticed, letters.length - end), CHANNEL.never_noticed);
      const touch = touches[touches.length - letters.length + place];
      const [standIn, slipped] = this.likelihoods(letter, touch);
      const edits = this.isNear(letter) ? [{ probability: CHANNEL.extra * share, start: place, meant: [] }] : [];
      if (place && symbol !== GAP && symbols[place - 1] !== GAP && symbol !== symbols[place - 1]) {
        edits.push({ probability: CHANNEL.swap * share, start: place - 1, meant: [symbol, symbols[place - 1]] });
      }
      for (let start = Math.max(0, end - LONGEST_EDIT); start < end; start++) {
        for (const meant of this.standIns.get(letters.slice(start, end).join("")) || []) {
          if (end - start !== 1 || meant.length !== 1) edits.push({ probability: CHANNEL.stand_in, start, meant });
        }
      }
      for (const { odds, replaced, meant } of this.rewritings(letter, touch)) {
        if (replaced <= end) edits.push({ probability: odds * share, start: end - replaced, meant });
      }
      const habits = [1, CHANNEL.further_stand_in / CHANNEL.stand_in];
      const substituted = habits.map((habit) => standIn.map((odds, other) => habit * odds + share * slipped[other]));
      const omitted = habits.map((habit) =>
        this.omissible.map((odds, other) => habit * odds + share * CHANNEL.missing * (other >= FIRST_LETTER))
      );
      return { symbol, substituted, omitted, edits };
    });
  }

  faultless(typed) {
    const nothing = [0, 1].map(() => this.alphabet.symbols.map(() => 0));
    return this.alphabet.encode(typed).map((symbol) => ({ symbol, substituted: nothing, omitted: nothing, edits: [] }));
  }

  likelihoods(letter, touch) {
    if (touch && touch.get(letter) > 0) {
      const keys = Array.from(touch).filter(([key]) => points(key).length === 1);
      const odds = keys.map(([key, probability]) => [key, Math.min(1, probability / touch.get(letter))]);
      return [this.row(letter), this.slips(letter, odds, true)];
    }
    if (!this.rows.has(letter)) {
      const odds = points(this.neighbours(letter)).map((key) => [key, CHANNEL.neighbour]);
      this.rows.set(letter, [this.row(letter), this.slips(letter, odds, odds.length > 0 && this.isUsual)]);
    }
    return this.rows.get(letter);
  }

  rewritings(letter, touch) {
    const keys = touch && touch.get(letter) > 0 ? Array.from(touch).filter(([key]) => points(key).length !== 1) : [];
    return keys
      .map(([key, probability]) => {
        const meant = this.alphabet.encode(key.split(REPLACES).join(""));
        const replaced = 1 + points(key).length - meant.length;
        return { odds: Math.min(1, probability / touch.get(letter)), replaced, meant };
      })
      .filter(({ replaced, meant }) => Math.max(replaced, meant.length) < LONGEST_EDIT && meant.indexOf(GAP) < 0);
  }

  neighbours(letter) {
    return this.keys.get(letter) || NEIGHBOURS.get(letter) || BELOW_DIGITS.get(letter) || "";
  }

  row(typed) {
    const row = this.alphabet.symbols.map(() => 0);
    for (const meant of this.standIns.get(typed) || []) if (meant.length === 1) row[meant[0]] = CHANNEL.stand_in;
    return row;
  }

  slips(letter, odds, isKnown) {
    const least = (isKnown ? CHANNEL.far : CHANNEL.unknown_layout) * this.isNear(letter);
    const row = this.alphabet.symbols.map(() => least);
    for (const [key, value] of odds) {
      row[this.alphabet.encode(key)[0]] += value;
      this.row(key).forEach((standIn, symbol) => (row[symbol] += value * standIn));
    }
    row[this.alphabet.encode(letter)[0]] = 0;
    return row.fill(0, 0, FIRST_LETTER);
  }

  isNear(letter) {
    return this.alphabet.encode(letter + this.neighbours(letter)).some((symbol) => symbol >= FIRST_LETTER);
  }
}

const NEIGHBOURS = new Map(NEIGHBOUR_KEYS);
const BELOW_DIGITS = new Map(UNDER_DIGITS);

// The readings of all the typed letters, the heaviest first, and their log-probability.
function readTyping(model, root, typing) {
  const beams = [[{ node: root, weight: 1 }]];
  let asTyped = root;
  let logScale = 0;
  const changed = ({ node }) => Number(node !== asTyped);
  typing.forEach(({ symbol: typed, substituted, omitted, edits }, place) => {
    const [beam, after] = [beams[place], []];
    for (let index = 0; index < beam.length; index++) addChildren(model, beam[index], omitted[changed(beam[index])], beam);
    for (const { node, weight } of beam) {
      addReading(after, node.child(typed), weight * (node.following(model)[typed] + TUNING.novelty));
    }
    for (const reading of beam) addChildren(model, reading, substituted[changed(reading)], after);
    asTyped = asTyped.child(typed);
    for (const { probability, start, meant } of edits) {
      for (let { node, weight } of beams[start]) {
        weight *= probability;
        for (const symbol of meant) {
          if (weight < TUNING.least_reading * after[0].weight) break;
          weight *= node.following(model)[symbol];
          node = node.child(symbol);
        }
        addReading(after, node, weight);
      }
    }
    const heaviest = after[0].weight;
    beams.push(after);
    for (const earlier of beams.slice(-LONGEST_EDIT)) earlier.forEach((reading) => (reading.weight /= heaviest));
    logScale += Math.log(heaviest);
  });
  const total = last(beams).reduce((sum, { weight }) => sum + weight, 0);
  return { readings: last(beams), logProbability: logScale + Math.log(total) };
}

function addChildren(model, { node, weight }, channel, beam) {
  const probabilities = node.following(model);
  for (let symbol = 0; symbol < probabilities.length; symbol++) {
    const longer = weight * probabilities[symbol] * channel[symbol];
    if (longer >= TUNING.least_reading * beam[0].weight) addReading(beam, node.child(symbol), longer);
  }
}

function addReading(beam, node, weight) {
  if (beam.length && weight < TUNING.least_reading * beam[0].weight) return;
  let place = 0;
  while (place < WIDTH - 1 && place < beam.length && beam[place].node !== node) place++;
  if (place < beam.length) {
    if (beam[place].node === node) weight += beam[place].weight;
    else if (weight <= beam[place].weight) return;
  }
  for (; place && beam[place - 1].weight < weight; place--) beam[place] = beam[place - 1];
  beam[place] = { node, weight };
}
