// Whether a space was missed inside the typed letters, or the one before them is a stray: spacing.py.

class Spacer {
  constructor(model, learned, unspaced, mayJoin) {
    Object.assign(this, { model, learned, mayJoin, unspaced: unspaced.slice().fill(OUTSIDE, RECENT + 1, LAST) });
    this.probabilities = new Array(model.symbols);
  }

  otherSpacing(typed, asSpaced) {
    const { model, learned, unspaced } = this;
    let least = asSpaced + Math.log(TUNING.least_spacing / (1 - TUNING.least_spacing));
    let best = OUTSIDE;
    const consider = (place, found) => found > least && ([best, least] = [place, found]);
    if (this.mayJoin) {
      const odds = Math.log(CHANNEL.stray_space) - this.logOfSpace(unspaced);
      consider(JOINED, this.scored(unspaced.slice(), typed, odds, least));
    }
    const head = unspaced.slice();
    advance(model, head, SPACE);
    let [word, own, done, soFar] = [ROOT, ROOT, 0, Math.log(CHANNEL.missed_space)];
    for (let place = 1; place < typed.length; place++) {
      [word, own] = [model.lexicon.follow(word, typed[place - 1]), learned.follow(own, typed[place - 1])];
      if (model.lexicon.follow(word, SPACE) === OUTSIDE && learned.follow(own, SPACE) === OUTSIDE) continue;
      [soFar, done] = [this.scored(head, typed.slice(done, place), soFar, least), place];
      if (soFar <= least) break;
      const rest = head.slice();
      advance(model, rest, SPACE);
      consider(place, this.scored(rest, typed.slice(place), soFar + this.logOfSpace(head), least));
    }
    return best === OUTSIDE ? null : { place: best, probability: 1 / (1 + Math.exp(asSpaced - least)) };
  }

  logOfSpace(state) {
    predict(this.model, state, this.probabilities);
    return Math.log(this.probabilities[SPACE]);
  }

  // Moves `state` past the symbols and adds their log-probability to `total`, until that is down to `least`.
  scored(state, symbols, total, least) {
    for (let place = 0; place < symbols.length && total > least; place++) {
      predict(this.model, state, this.probabilities);
      total += Math.log(this.probabilities[symbols[place]]);
      advance(this.model, state, symbols[place]);
    }
    return total;
  }
}
