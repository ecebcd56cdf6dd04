// Finding every likely way for the word to begin and go on: search.py.

function search(model, root, guides, typed, readings, least) {
  const total = readings.reduce((sum, reading) => sum + reading.weight, 0);
  for (const { node, weight } of readings) {
    node.here = weight;
    for (let above = node.parent; above; above = above.parent) above.past += weight;
  }
  const grown = (bound) => {
    const paths = [new Path(null, root, root.here / total, 1)];
    for (let index = 0; index < paths.length; index++) {
      const path = paths[index];
      if (path.node.symbol !== SPACE && path.length < typed.length + LONGEST_COMPLETION) {
        branch(model, guides, typed, total, bound, path, paths);
      }
    }
    return paths;
  };
  let paths = grown(least);
  if (paths[0].probability <= TUNING.closer_look) paths = grown(least * paths[0].probability);
  for (const { node } of readings) for (let each = node; each; each = each.parent) each.here = each.past = 0;
  return paths;
}

class Path {
  constructor(parent, node, onward, prior) {
    this.parent = parent;
    this.node = node;
    this.onward = onward;
    this.prior = prior;
    this.discount = parent ? parent.discount : 1;
    this.probability = prior * this.discount;
    this.length = parent ? parent.length + 1 : 0;
    this.worth = 0;
    this.opening = this.weakest = 1;
    this.asTyped = this.unknown = this.attested = 0;
    this.word = this.accepted = this.learned = this.passed = ROOT;
  }
}

function branch(model, guides, typed, total, least, parent, paths) {
  const probabilities = parent.node.following(model);
  for (let symbol = 0; symbol < probabilities.length && paths.length < MOST_PATHS; symbol++) {
    let onward = symbol >= FIRST_LETTER || symbol === SPACE ? parent.onward * probabilities[symbol] : 0;
    let past = 0;
    const child = parent.node.past > 0 && parent.node.children[symbol];
    if (child) [onward, past] = [onward + child.here / total, child.past / total];
    if ((onward + past) * parent.discount < least) continue;
    const path = new Path(parent, parent.node.child(symbol), onward, onward + past);
    path.asTyped = parent.asTyped + (parent.asTyped === parent.length && typed[parent.length] === symbol);
    path.unknown = symbol === GAP ? path.length : parent.unknown;
    path.opening = parent.length > typed.length ? parent.opening : path.prior;
    if (path.length > typed.length) path.weakest = Math.min(parent.weakest, path.prior / parent.prior);
    path.word = guides.lexicon.follow(parent.word, symbol);
    path.attested = parent.attested + (path.word !== OUTSIDE);
    path.accepted = guides.accepted.follow(parent.accepted, symbol);
    path.learned = guides.learned.follow(parent.learned, symbol);
    path.passed = guides.passed.follow(parent.passed, symbol);
    if (path.passed !== OUTSIDE && guides.passed.value[path.passed]) {
      path.passed = OUTSIDE;
      path.discount = path.asTyped < typed.length ? TUNING.overlooked : guides.passedOver;
      for (let each = path; each; each = each.parent) each.probability -= path.prior * (1 - path.discount);
    }
    if (path.probability >= least) paths.push(path);
  }
}
