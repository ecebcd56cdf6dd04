// Finding every likely way to go on, and choosing three: search.py and choice.py.

function search(tables, state, typed, passed, attestedOnly) {
  const grown = (least) => {
    const paths = [newPath(null, GAP, 1, tables.lexicon.followAll(typed), ROOT)];
    paths[0].state = state;
    for (let index = 0; index < paths.length; index++) {
      const path = paths[index];
      if (path.symbol !== SPACE) branch(tables, passed, attestedOnly, path, least, visit(tables, path), paths);
    }
    return paths;
  };
  const paths = grown(TUNING.least_probability);
  return paths[0].probability > 0.5 ? paths : grown(TUNING.least_probability * paths[0].probability);
}

function newPath(parent, symbol, probability, word, passed) {
  const length = parent ? parent.length + 1 : 0;
  const opening = length > 1 ? parent.opening : probability;
  return { parent, symbol, probability, word, passed, length, opening, boundary: 0, state: null };
}

function visit(tables, path) {
  if (!path.parent) return predict(tables, path.state);
  path.state = path.parent.state.slice();
  const boundary = advance(tables, path.state, path.symbol, path.state);
  const total = predict(tables, path.state);
  const joining = tables.joining.reduce((sum, symbol) => sum + tables.probabilities[symbol], 0);
  path.boundary = joining > 0.2 * total ? 0 : boundary;
  return total;
}

function branch(tables, passed, attestedOnly, parent, least, total, paths) {
  const scale = parent.probability / total;
  for (let symbol = 0; symbol < tables.probabilities.length; symbol++) {
    const probability = tables.probabilities[symbol] * scale;
    if (probability < least || (symbol < FIRST_LETTER && symbol !== SPACE)) continue;
    if (paths.length === MOST_PATHS || parent.length === LONGEST_PATH) break;
    const word = tables.lexicon.follow(parent.word, symbol);
    const path = newPath(parent, symbol, probability, word, passed.follow(parent.passed, symbol));
    if (symbol === SPACE) path.boundary = 1;
    if (path.passed !== OUTSIDE && passed.value[path.passed]) {
      path.passed = OUTSIDE;
      for (let each = path; each; each = each.parent) each.probability -= probability * (1 - TUNING.passed_over);
    }
    if (path.probability >= least && !(attestedOnly && word === OUTSIDE)) paths.push(path);
  }
}

// The candidates that together are expected to save the most keystrokes, best first.
function choose(paths, headStart) {
  const candidates = shortlist(paths, headStart);
  for (const candidate of candidates) {
    for (let above = candidate.path.parent; above; above = above.parent) {
      const other = candidates.findIndex((each) => each.path === above);
      if (other >= 0) candidate.under |= 1 << other;
    }
  }
  let best = 0;
  let bestGain = 0;
  for (let first = 0; first < candidates.length; first++) {
    for (let second = first; second < candidates.length; second++) {
      for (let third = second; third < candidates.length; third++) {
        const chosen = (1 << first) | (1 << second) | (1 << third);
        let gain = gainOf(candidates, first, chosen);
        if (second !== first) gain += gainOf(candidates, second, chosen);
        if (third !== second) gain += gainOf(candidates, third, chosen);
        if (gain > bestGain + 1e-12) {
          best = chosen;
          bestGain = gain;
        }
      }
    }
  }
  return candidates.filter((_, index) => (best >> index) & 1);
}

function gainOf(candidates, index, chosen) {
  const candidate = candidates[index];
  const prefixes = candidate.under & chosen;
  let already = 0;
  for (let other = 0; prefixes >> other; other++) {
    if ((prefixes >> other) & 1) already = Math.max(already, candidates[other].worth);
  }
  return candidate.probability * (candidate.worth - already) - TUNING.slot_cost;
}

function shortlist(paths, headStart) {
  const candidates = [];
  for (const path of paths.slice(1)) {
    const probability = path.probability / paths[0].probability;
    const worth = worthOf(path, headStart);
    if (probability * worth > TUNING.slot_cost) candidates.push({ path, probability, worth, gain: probability * worth, under: 0 });
  }
  return sortedBy(candidates, (candidate) => -candidate.gain).slice(0, SHORTLIST);
}

function worthOf(path, headStart) {
  if (path.boundary < TUNING.least_boundary || path.length + headStart < 2) return 0;
  let worth = Math.pow(path.length + headStart - 1, TUNING.length_power);
  worth += TUNING.surprise_worth * Math.log(path.opening / path.probability);
  return path.symbol === SPACE ? worth + TUNING.word_worth : worth - TUNING.stray_cost * (1 - path.boundary);
}

// Stable, as the sort of an old phone is not.
function sortedBy(items, key) {
  return items
    .map((item, index) => ({ item, index, rank: key(item) }))
    .sort((one, other) => one.rank - other.rank || one.index - other.index)
    .map((entry) => entry.item);
}
