// The probability of the next symbol: language_model.py and automaton.py.

function advanceContexts(trie, before, symbol, after, start, end) {
  let longest = start;
  for (let at = end - 1; at > start; at--) {
    after[at] = trie.follow(before[at - 1], symbol);
    if (longest === start && after[at] !== OUTSIDE) longest = at;
  }
  after[start] = ROOT;
  return after[longest];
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
  const state = new Array(STATE).fill(OUTSIDE);
  for (const at of [0, LEARNED, RECENT, IN_WORD]) state[at] = 0;
  return state;
}

function advance(model, before, symbol, after) {
  after[IN_WORD] = symbol === SPACE ? 0 : before[IN_WORD] + 1;
  if (model.learned.size > 1) advanceContexts(model.learned, before, symbol, after, LEARNED, RECENT);
  advanceContexts(model.recent, before, symbol, after, RECENT, IN_WORD);
  return model.ngrams.value[advanceContexts(model.ngrams, before, symbol, after, 0, LEARNED)] / BOUNDARY_STEPS;
}

// Fills `model.probabilities`, and returns what they sum to.
function predict(model, state) {
  const { ngrams, probabilities } = model;
  probabilities.fill(1 / probabilities.length);
  let total = 1;
  let longest = 0;
  for (let length = 0; length < ORDER; length++) {
    if (state[length] !== OUTSIDE && ngrams.child[state[length]] !== ROOT) {
      total = mixIn(ngrams, state[length], 1, probabilities, total);
      longest = length;
    }
  }
  total = mixInCache(model.learned, state, LEARNED, model.cacheWeights[0], longest, probabilities, total);
  return mixInCache(model.recent, state, RECENT, model.cacheWeights[1], longest, probabilities, total);
}

function mixInCache(cache, state, start, weights, longest, probabilities, total) {
  for (let length = 0; length < CACHE_ORDER; length++) {
    const context = state[start + length];
    if (context === OUTSIDE || cache.child[context] === ROOT) break;
    let score = weights.base + weights.length * Math.log(length + 1) + weights.corpus_length * longest;
    score += weights.count * Math.log(cache.weight[context]) + weights.followers * Math.log(cache.value[context]);
    if (length > state[IN_WORD]) score += length === state[IN_WORD] + 1 ? weights.whole_word : weights.earlier_word;
    total = mixIn(cache, context, Math.exp(score), probabilities, total);
  }
  return total;
}

// Moves `state` past the symbols, and returns the log of their probability if they are `scored`.
function read(model, state, symbols, scored) {
  let logProbability = 0;
  for (const symbol of symbols) {
    if (scored) {
      const total = predict(model, state);
      logProbability += Math.log(model.probabilities[symbol] / total);
    }
    advance(model, state, symbol, state);
  }
  return logProbability;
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
