// Judging each path as a suggestion, and choosing those that together save the most: ranker.py and choice.py.

function rank(ranker, paths, typed, rules) {
  const candidates = [];
  const whole = paths[0].probability;
  for (const path of paths.slice(1)) {
    const boundary = boundaryOf(path, typed, rules);
    if (boundary < TUNING.least_boundary) continue;
    const features = describe(path, whole, typed, boundary);
    const share = Math.min(path.probability / whole, TUNING.surest);
    let logOdds = Math.log(share / (1 - share));
    let worth = 0;
    for (let unit = 0; unit < ranker.hidden.length; unit++) {
      const weights = ranker.hidden[unit];
      let activation = 0;
      for (let feature = 0; feature < features.length; feature++) activation += weights[feature] * features[feature];
      logOdds += Math.max(activation, 0) * ranker.outputs[unit][LOG_ODDS];
      worth += Math.max(activation, 0) * ranker.outputs[unit][WORTH];
    }
    const probability = path.discount < 1 ? share : 1 / (1 + Math.exp(-logOdds));
    path.worth = 1 + worth;
    for (let above = path.parent; above.parent && path.node.symbol === SPACE; above = above.parent) {
      if (path.prior > TUNING.sole_ending * above.prior) {
        path.worth = Math.max(path.worth, above.worth + TUNING.whole_word_lead);
      }
    }
    const isNew = path.node.symbol === SPACE && isUnvouched(path);
    if (!isNew || (path.parent.node.second < TUNING.second_language && probability >= rules.leastNewWord)) {
      candidates.push({ path, probability, worth: path.worth - rules.strayCost * (1 - boundary) });
    }
  }
  return candidates;
}

const isUnvouched = ({ word, accepted, learned }) => [word, accepted, learned].every((at) => at === OUTSIDE);

function boundaryOf(path, typed, { joining, attestedOnly, fewestAdded }) {
  const isUseful =
    path.asTyped === typed
      ? path.length >= typed + fewestAdded && !(path.unknown > 0 && path.unknown === typed)
      : path.onward > 0 && path.asTyped < path.length && !path.unknown;
  if (!isUseful || (attestedOnly && path.word === OUTSIDE)) return 0;
  const { symbol, probabilities, boundary } = path.node;
  if (symbol === SPACE) return 1;
  if (!probabilities || probabilities[SPACE] >= TUNING.most_ending) return 0;
  return joining.reduce((sum, each) => sum + probabilities[each], 0) < TUNING.most_joining ? boundary : 0;
}

function describe(path, whole, typed, boundary) {
  const isWord = path.node.symbol === SPACE;
  return [
    1,
    Math.log(path.probability / whole) / 2 + 1,
    Math.log(path.prior) / 2 + 1,
    Math.log(whole),
    Math.log(path.opening) / 2 + 0.5,
    Math.log(path.weakest) / 2 + 0.5,
    Math.log(path.prior / path.parent.prior),
    Math.log(Math.max(path.length - typed, 1)) - 1,
    Math.log1p(typed) - 1,
    +isWord,
    +(path.word !== OUTSIDE),
    Math.log1p(path.length - path.attested),
    +(path.attested < typed),
    Math.log1p(path.parent.node.context) - 2,
    boundary - 1,
    isWord ? 0 : Math.max(...path.node.probabilities),
    +(path.asTyped < typed),
    Math.log1p(typed - path.asTyped),
    +(path.learned !== OUTSIDE),
  ];
}

// The chosen candidates, best first.
function choose(candidates, slots, slotCost) {
  const entries = shortlist(candidates, slotCost);
  let chosen = 0;
  for (let slot = 0; slot < slots; slot++) chosen = withBest(entries, chosen, slotCost);
  for (let index = 0; index < entries.length; index++) {
    if ((chosen >> index) & 1) chosen = withBest(entries, chosen ^ (1 << index), slotCost);
  }
  return entries.filter((_, index) => (chosen >> index) & 1);
}

function withBest(entries, chosen, slotCost) {
  let best = chosen;
  let bestGain = gainOf(entries, chosen) + slotCost;
  for (let index = 0; index < entries.length; index++) {
    const gain = gainOf(entries, chosen | (1 << index));
    if (gain > bestGain + 1e-12) {
      best = chosen | (1 << index);
      bestGain = gain;
    }
  }
  return best;
}

function gainOf(entries, chosen) {
  let gain = 0;
  for (let index = 0; chosen >> index; index++) {
    if (!((chosen >> index) & 1)) continue;
    const { probability, worth, prefixes } = entries[index];
    let already = 0;
    for (let other = 0; (prefixes & chosen) >> other; other++) {
      if (((prefixes & chosen) >> other) & 1) already = Math.max(already, entries[other].worth);
    }
    gain += probability * Math.max(worth - already, 0);
  }
  return gain;
}

function shortlist(candidates, slotCost) {
  const useful = candidates.filter(({ probability, worth }) => probability * worth > slotCost);
  const entries = sortedBy(useful, ({ probability, worth }) => -probability * worth).slice(0, SHORTLIST);
  const paths = entries.map((entry) => entry.path);
  for (const entry of entries) {
    entry.prefixes = 0;
    for (let above = entry.path.parent; above; above = above.parent) {
      if (paths.indexOf(above) >= 0) entry.prefixes |= 1 << paths.indexOf(above);
    }
  }
  return entries;
}

// Stable, as the sort of an old phone is not.
function sortedBy(items, key) {
  return items
    .map((item, index) => ({ item, index, rank: key(item) }))
    .sort((one, other) => one.rank - other.rank || one.index - other.index)
    .map((entry) => entry.item);
}
