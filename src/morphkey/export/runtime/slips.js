// Beginnings of the corpus's words that a typist may have meant, each with the probability of the slip: slips.py.

function correctionCandidates(keyboard, alphabet, typed) {
  const letters = points(typed);
  const complete = readings(
    keyboard,
    alphabet.encode(typed),
    letters.map((letter) => letter.codePointAt(0))
  ).filter((reading) => reading.used === letters.length && reading.slips + reading.omissions > 0);
  const probabilities = new Map();
  for (const reading of sortedBy(complete, (each) => each.slips * MOST_READINGS + each.omissions).slice(
    0,
    MOST_CANDIDATES
  )) {
    const symbols = [];
    for (let each = reading; each.parent; each = each.parent) {
      if (each.node !== each.parent.node) symbols.unshift(keyboard.lexicon.symbol[each.node]);
    }
    const meant = alphabet.decode(symbols);
    const probability = Math.pow(TUNING.slip, reading.slips) * Math.pow(TUNING.omission, reading.omissions);
    if (meant !== typed && !probabilities.has(meant)) probabilities.set(meant, probability);
  }
  return probabilities;
}

function readings({ lexicon, bare }, typed, codePoints) {
  const maySlip = typed.length >= SHORTEST_SLIP && lexicon.followAll(typed) === OUTSIDE;
  const found = [];
  const add = (parent, node, used, slips, omissions) => {
    if (found.length < MOST_READINGS) found.push({ parent, node, used, slips, omissions });
  };
  add(null, ROOT, 0, 0, 0);
  for (const reading of found) {
    const { node, used, slips, omissions } = reading;
    if (used === OUTSIDE || used === typed.length) continue;
    const canSlip = maySlip && slips === 0;
    if (canSlip) add(reading, node, used + 1, 1, omissions);
    for (let child = lexicon.child[node]; child !== ROOT; child = lexicon.sibling[child]) {
      const symbol = lexicon.symbol[child];
      if (symbol === typed[used]) add(reading, child, used + 1, slips, omissions);
      else if (bare[symbol] === codePoints[used]) add(reading, child, used + 1, slips, omissions + 1);
      else if (symbol !== SPACE) {
        if (bare[symbol] === LEFT_OUT) add(reading, child, used, slips, omissions + 1);
        else if (canSlip) add(reading, child, used, 1, omissions);
        if (canSlip) add(reading, child, used + 1, 1, omissions);
      }
      const swapped = canSlip && symbol === typed[used + 1] ? lexicon.follow(child, typed[used]) : OUTSIDE;
      if (swapped !== OUTSIDE) {
        add(reading, child, OUTSIDE, 1, omissions);
        add(last(found), swapped, used + 2, 1, omissions);
      }
    }
  }
  return found;
}
