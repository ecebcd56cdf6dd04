// The chance of the next symbol: prediction.py and automaton.py.

function advance(trie, before, symbol, after, start, end) {
  let longest = start;
  for (let at = end - 1; at > start; at--) {
    after[at] = trie.follow(before[at - 1], symbol);
    if (longest === start && after[at] !== OUTSIDE) longest = at;
  }
  after[start] = ROOT;
  return after[longest];
}

function mixIn({ child, sibling, weight, symbol }, context, trust, chances, total) {
  const scale = trust * total;
  for (let node = child[context]; node !== ROOT; node = sibling[node]) {
    const odds = weight[node] * scale;
    chances[symbol[node]] += odds;
    total += odds;
  }
  return total;
}

function emptyState() {
  const state = new Array(STATE).fill(OUTSIDE);
  for (const at of [0, LEARNED, RECENT, IN_WORD]) state[at] = 0;
  return state;
}

function step(tables, before, symbol, after) {
  after[IN_WORD] = symbol === SPACE ? 0 : before[IN_WORD] + 1;
  if (tables.learned.size > 1) advance(tables.learned, before, symbol, after, LEARNED, RECENT);
  advance(tables.recent, before, symbol, after, RECENT, IN_WORD);
  return advance(tables.ngrams, before, symbol, after, 0, LEARNED);
}

// Fills `tables.chances`, and returns what they sum to.
function predict(tables, state) {
  const { ngrams, chances } = tables;
  chances.fill(1 / chances.length);
  let total = 1;
  let longest = 0;
  for (let length = 0; length < ORDER; length++) {
    if (state[length] !== OUTSIDE && ngrams.child[state[length]] !== ROOT) {
      total = mixIn(ngrams, state[length], 1, chances, total);
      longest = length;
    }
  }
  total = mixInOwn(tables.learned, state, LEARNED, tables.trust[0], longest, chances, total);
  return mixInOwn(tables.recent, state, RECENT, tables.trust[1], longest, chances, total);
}

function mixInOwn(own, state, start, weights, longest, chances, total) {
  for (let length = 0; length < OWN_ORDER; length++) {
    const context = state[start + length];
    if (context === OUTSIDE || own.child[context] === ROOT) break;
    let trust = weights.base + weights.length * Math.log(length + 1) + weights.corpus_length * longest;
    trust += weights.count * Math.log(own.weight[context]) + weights.followers * Math.log(own.mark[context]);
    if (length > state[IN_WORD]) trust += length === state[IN_WORD] + 1 ? weights.whole_word : weights.earlier_word;
    total = mixIn(own, context, Math.exp(trust), chances, total);
  }
  return total;
}

// Moves `state` past the symbols, and returns the log of their chance if they are `scored`.
function read(tables, state, symbols, scored) {
  let logChance = 0;
  for (const symbol of symbols) {
    if (scored) {
      const total = predict(tables, state);
      logChance += Math.log(tables.chances[symbol] / total);
    }
    step(tables, state, symbol, state);
  }
  return logChance;
}

function countOwn(own, symbols) {
  for (let start = 0; start < symbols.length; start++) {
    own.weight[ROOT]++;
    for (let at = start, parent = ROOT; at < Math.min(start + OWN_ORDER, symbols.length); at++) {
      const node = own.grow(parent, symbols[at]);
      if (own.weight[node]++ === 0) own.mark[parent]++;
      parent = node;
    }
  }
}
