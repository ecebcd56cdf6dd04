// The probability of the next symbol: language_model.py, mixture.py and automaton.py.

function advanceContexts(trie, state, symbol, start, end) {
  for (let at = end - 1; at > start; at--) state[at] = trie.follow(state[at - 1], symbol);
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

function startState({ varieties }) {
  const state = new Array(PARTS + PART * varieties.length).fill(0).fill(OUTSIDE, 0, LAST);
  state[LEARNED] = state[RECENT] = ROOT;
  for (const { at } of varieties) state.fill(OUTSIDE, at + 1, at + CREDITS);
  return state;
}

function stateAfter(model, symbols) {
  const state = startState(model);
  for (const symbol of symbols.slice(model.varieties.length > 1 ? -REMEMBERED : -ORDER)) advance(model, state, symbol);
  return state;
}

const isPredicted = (state, symbol) => symbol >= FIRST_LETTER || (symbol === SPACE && state[LAST] >= FIRST_LETTER);

// Moves `state` past a symbol.
function advance(model, state, symbol) {
  if (model.varieties.length > 1 && isPredicted(state, symbol)) credit(model.varieties, state, symbol);
  if (symbol === SPACE) {
    state.fill(0, LAST, PARTS);
  } else {
    for (let place = FIRST - 1; place > LAST; place--) state[place] = state[place - 1];
    state[LAST] = symbol;
    if (FIRST + state[LENGTH] < LENGTH) state[FIRST + state[LENGTH]] = symbol;
    state[LENGTH]++;
    state[WORD] = model.lexicon.follow(state[WORD], symbol);
  }
  if (model.learned.size > 1) advanceContexts(model.learned, state, symbol, LEARNED, RECENT);
  advanceContexts(model.recent, state, symbol, RECENT, LAST);
  for (const { ngrams, at } of model.varieties) advanceContexts(ngrams, state, symbol, at, at + CREDITS);
}

function credit(varieties, state, symbol) {
  const probabilities = varieties.map((variety) => probabilityOf(variety, state, symbol));
  const mean = probabilities.reduce((sum, probability) => sum + probability / varieties.length, 0);
  varieties.forEach(({ at }, number) => {
    const gain = CREDIT_UNIT * Math.max(Math.log(probabilities[number] / mean), LEAST_CREDIT);
    for (let place = 0; place < FADING.length; place++) {
      state[at + CREDITS + place] = (FADING[place] * state[at + CREDITS + place] + gain) | 0;
    }
    if (symbol === SPACE) state[at + PART - 1] = 0;
  });
}

function probabilityOf({ ngrams: { child, sibling, weight, symbol }, at }, state, wanted) {
  let probability = 1 / USUAL_SYMBOLS;
  for (let length = 0; length < ORDER; length++) {
    if (state[at + length] === OUTSIDE) continue;
    let total = 1;
    for (let node = child[state[at + length]]; node !== ROOT; node = sibling[node]) {
      total += weight[node];
      if (symbol[node] === wanted) probability += weight[node];
    }
    probability /= total;
  }
  return probability;
}

// Fills `probabilities` for the next symbol. Returns the length of the corpus's longest context, the probability that
// a morph ends here, and the probability that the word is in a second language.
function predict(model, state, probabilities) {
  const isMixed = model.varieties.length > 1;
  const found = isMixed ? mixVarieties(model, state, probabilities) : predictBy(model, 0, state, probabilities);
  const { context } = found;
  const total = mixInCache(model.learned, state, LEARNED, model.cacheWeights[0], context, probabilities, found.total);
  normalised(probabilities, mixInCache(model.recent, state, RECENT, model.cacheWeights[1], context, probabilities, total));
  return found;
}

// One variety's probabilities, which sum to `total`.
function predictBy({ varieties, network, lexicon }, number, state, probabilities) {
  const { ngrams, at } = varieties[number];
  const found = { total: 1, context: 0, boundary: 0, second: 0, sureness: 0 };
  probabilities.fill(1 / probabilities.length);
  for (let length = 0; length <= ORDER; length++) {
    const node = state[at + length];
    if (node === OUTSIDE) continue;
    found.boundary = ngrams.value[node] / BOUNDARY_STEPS;
    if (ngrams.child[node] === ROOT) continue;
    found.total = mixIn(ngrams, node, 1, probabilities, found.total);
    found.context = length;
  }
  found.sureness = found.total;
  if (!number && network.units) {
    found.total = network.correct(state, found.context, lexicon, normalised(probabilities, found.total));
  }
  return found;
}

function mixVarieties(model, state, probabilities) {
  const each = model.varieties.map(({ at, weights }, number) => {
    const own = new Array(probabilities.length);
    const found = predictBy(model, number, state, own);
    let logShare = weights[0] + weights[1] * (Math.log(found.sureness) / FEATURE_NATS - 2);
    for (let place = 0; place < FADING.length; place++) {
      logShare += weights[2 + place] * (state[at + CREDITS + place] / CREDIT_UNIT / FEATURE_NATS);
    }
    return { own: normalised(own, found.total), found, logShare };
  });
  const greatest = Math.max(...each.map(({ logShare }) => logShare));
  const total = each.reduce((sum, { logShare }) => sum + Math.exp(logShare - greatest), 0);
  const mixed = { total: 1, context: 0, boundary: 0, second: 0, sureness: 0 };
  probabilities.fill(0);
  each.forEach(({ own, found, logShare }, number) => {
    const share = Math.exp(logShare - greatest) / total;
    for (let symbol = 0; symbol < own.length; symbol++) probabilities[symbol] += share * own[symbol];
    mixed.context += share * found.context;
    mixed.boundary += share * found.boundary;
    mixed.second += share * model.varieties[number].isSecondLanguage;
  });
  mixed.context = Math.floor(mixed.context + 0.5);
  return mixed;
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
  const [state, probabilities] = [startState(model), new Array(model.symbols)];
  let total = 0;
  for (const symbol of symbols) {
    if (isPredicted(state, symbol)) {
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
  const [above, below] = [ADAPTATION.probe, -ADAPTATION.probe].map((step) => score(shifted(step), symbols));
  const gradient = above - below - ADAPTATION.toll * symbols.length;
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
