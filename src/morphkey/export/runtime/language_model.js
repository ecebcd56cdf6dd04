// The probability of the next symbol: language_model.py and automaton.py.

function advanceContexts(trie, state, symbol, start, end) {
  let longest = start;
  for (let at = end - 1; at > start; at--) {
    state[at] = trie.follow(state[at - 1], symbol);
    if (longest === start && state[at] !== OUTSIDE) longest = at;
  }
  return state[longest];
}

function mixIn({ child, sibling, weight, symbol }, context, factor, probabilities, total) {
  const scale = factor * total;
  for (let node = child[context]; node !== ROOT; node = sibling[node]) {
    const odds = weight[node] * scale;
    probabilities[symbol[node]] += odds;
    total += odds;
  }
  return total;
}

function startState() {
  const state = new Array(STATE).fill(OUTSIDE).fill(0, LAST);
  for (const at of [0, LEARNED, RECENT]) state[at] = ROOT;
  return state;
}

// Moves `state` past a symbol, and returns the probability that a morph ends with it.
function advance(model, state, symbol) {
  if (symbol === SPACE) {
    state.fill(0, LAST);
  } else {
    for (let place = FIRST - 1; place > LAST; place--) state[place] = state[place - 1];
    state[LAST] = symbol;
    if (FIRST + state[LENGTH] < LENGTH) state[FIRST + state[LENGTH]] = symbol;
    state[LENGTH]++;
    state[WORD] = model.lexicon.follow(state[WORD], symbol);
  }
  if (model.learned.size > 1) advanceContexts(model.learned, state, symbol, LEARNED, RECENT);
  advanceContexts(model.recent, state, symbol, RECENT, LAST);
  return model.ngrams.value[advanceContexts(model.ngrams, state, symbol, 0, LEARNED)] / BOUNDARY_STEPS;
}

// Fills `probabilities` for the next symbol, and returns the length of the corpus's longest context.
function predict(model, state, probabilities) {
  const { ngrams, network } = model;
  probabilities.fill(1 / probabilities.length);
  let total = 1;
  let longest = 0;
  for (let length = 0; length < ORDER; length++) {
    if (state[length] !== OUTSIDE && ngrams.child[state[length]] !== ROOT) {
      total = mixIn(ngrams, state[length], 1, probabilities, total);
      longest = length;
    }
  }
  if (network.units) total = network.correct(state, longest, model.lexicon, normalised(probabilities, total));
  total = mixInCache(model.learned, state, LEARNED, model.cacheWeights[0], longest, probabilities, total);
  normalised(probabilities, mixInCache(model.recent, state, RECENT, model.cacheWeights[1], longest, probabilities, total));
  return longest;
}

function normalised(probabilities, total) {
  for (let symbol = 0; symbol < probabilities.length; symbol++) probabilities[symbol] /= total;
  return probabilities;
}

function mixInCache(cache, state, start, weights, longest, probabilities, total) {
  const base = weights.base + weights.corpus_length * longest + weights.in_lexicon * (state[WORD] !== OUTSIDE);
  for (let length = 0; length < CACHE_ORDER; length++) {
    const context = state[start + length];
    if (context === OUTSIDE || cache.child[context] === ROOT) break;
    let logWeight = base + weights.length * Math.log(length + 1);
    logWeight += weights.count * Math.log(cache.weight[context]) + weights.followers * Math.log(cache.value[context]);
    if (length > state[LENGTH]) logWeight += length === state[LENGTH] + 1 ? weights.whole_word : weights.earlier_word;
    total = mixIn(cache, context, Math.exp(logWeight), probabilities, total);
  }
  return total;
}

// The log-probability of the letters, and of the spaces after them.
function score(model, symbols) {
  const [state, probabilities] = [startState(), new Array(model.symbols)];
  let total = 0;
  for (const symbol of symbols) {
    if (symbol >= FIRST_LETTER || (symbol === SPACE && state[LAST] >= FIRST_LETTER)) {
      predict(model, state, probabilities);
      total += Math.log(probabilities[symbol]);
    }
    advance(model, state, symbol);
  }
  return total;
}

const changed = (object, changes) => Object.assign({}, object, changes);

function adaptedTo(model, symbols) {
  const [learned, recent] = model.cacheWeights;
  const shifted = (step) =>
    changed(model, { cacheWeights: [changed(learned, { in_lexicon: learned.in_lexicon + step }), recent] });
  const within = (value, least, most) => Math.min(Math.max(value, least), most);
  const gradient = score(shifted(0.5), symbols) - score(shifted(-0.5), symbols) - ADAPTATION.toll * symbols.length;
  const step = within(ADAPTATION.rate * gradient, -ADAPTATION.longest_step, ADAPTATION.longest_step);
  return shifted(within(learned.in_lexicon + step, ADAPTATION.least, ADAPTATION.most) - learned.in_lexicon);
}

function countInto(cache, symbols) {
  for (let start = 0; start < symbols.length; start++) {
    cache.weight[ROOT]++;
    for (let at = start, parent = ROOT; at < Math.min(start + CACHE_ORDER, symbols.length); at++) {
      const node = cache.grow(parent, symbols[at]);
      if (cache.weight[node]++ === 0) cache.value[parent]++;
      parent = node;
    }
  }
}
