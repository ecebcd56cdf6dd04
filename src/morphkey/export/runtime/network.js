// The network that corrects the n-grams: network.py.

class Network {
  constructor({ inputs, outputs, units, scale }) {
    const bytes = (packed) => Int8Array.from(readNumbers(packed), unfoldSign);
    Object.assign(this, { inputs: bytes(inputs), outputs: bytes(outputs), units, scale });
    this.hidden = new Int32Array(units);
    this.sums = new Int32Array(units && this.outputs.length / units);
  }

  // Changes `probabilities`, which sum to one, and returns their new sum.
  correct(state, longestContext, lexicon, probabilities) {
    const { hidden, sums, outputs, scale } = this;
    const columns = sums.length;
    const classes = columns + POWER;
    const word = state[WORD];
    hidden.fill(0);
    for (let place = 0; place < LETTER_INPUTS; place++) {
      this.addRow(place * classes + Math.min(state[LAST + place], classes - 1));
    }
    this.addRow(LETTER_INPUTS * classes + Math.min(state[LENGTH], LENGTHS - 1));
    this.addRow(LETTER_INPUTS * classes + LENGTHS + 2 * longestContext + (word !== OUTSIDE));
    sums.fill(0);
    for (let unit = 0; unit < hidden.length; unit++) {
      const activation = hidden[unit];
      for (let column = 0; activation > 0 && column < columns; column++) {
        sums[column] += activation * outputs[unit * columns + column];
      }
    }
    const power = 1 + scale * sums[columns + POWER];
    for (let symbol = 0; symbol < probabilities.length; symbol++) {
      const logit = power * Math.log(probabilities[symbol]) + scale * sums[Math.min(symbol, classes - 1)];
      probabilities[symbol] = Math.exp(logit);
    }
    const factor = Math.exp(scale * sums[columns + IN_LEXICON]);
    for (let child = word === OUTSIDE ? ROOT : lexicon.child[word]; child !== ROOT; child = lexicon.sibling[child]) {
      probabilities[lexicon.symbol[child]] *= factor;
    }
    let total = 0;
    for (let symbol = 0; symbol < probabilities.length; symbol++) total += probabilities[symbol];
    return total;
  }

  addRow(row) {
    const { hidden, inputs, units } = this;
    for (let unit = 0, at = row * units; unit < units; unit++) hidden[unit] += inputs[at + unit];
  }
}

// The inverse of `digits.fold_signs`.
const unfoldSign = (number) => (number >> 1) ^ -(number & 1);
