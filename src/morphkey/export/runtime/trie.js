// The one tree of symbols, and the unpacking of a model's arrays into it: trie.py, automaton.py and lexicon.py.

class Trie {
  constructor(room) {
    this.size = 1;
    this.child = new Int32Array(room);
    this.sibling = new Int32Array(room);
    this.weight = new Float32Array(room);
    this.symbol = new Uint16Array(room);
    this.value = new Uint16Array(room);
  }

  withRoomFor(more) {
    if (this.size + more <= this.child.length) return this;
    const larger = new Trie(2 * (this.size + more));
    for (const field of ["child", "sibling", "weight", "symbol", "value"]) larger[field].set(this[field]);
    larger.size = this.size;
    return larger;
  }

  follow(node, symbol) {
    if (node === OUTSIDE) return OUTSIDE;
    for (let child = this.child[node]; child !== ROOT; child = this.sibling[child]) {
      if (this.symbol[child] === symbol) return child;
    }
    return OUTSIDE;
  }

  followAll(symbols, start = ROOT) {
    return symbols.reduce((node, symbol) => this.follow(node, symbol), start);
  }

  grow(node, symbol) {
    let child = this.follow(node, symbol);
    if (child === OUTSIDE) {
      child = this.size++;
      this.symbol[child] = symbol;
      this.sibling[child] = this.child[node];
      this.child[node] = child;
    }
    return child;
  }
}

// The trie, or a larger copy, with these strings too. The last node of each has the value 1.
function setOf(strings, smaller = new Trie(1)) {
  const trie = smaller.withRoomFor(strings.reduce((room, string) => room + string.length, 0));
  for (const string of strings) trie.value[string.reduce((node, symbol) => trie.grow(node, symbol), ROOT)] = 1;
  return trie;
}

// A known word that is one edit from this one, or null. Both end with a space.
function findNeighbour(lexicon, word) {
  for (let place = 0, node = ROOT; place < word.length && node !== OUTSIDE; node = lexicon.follow(node, word[place++])) {
    const rest = word.slice(place + 1);
    const endings = rest.length ? [rest, [rest[0], word[place], ...rest.slice(1)]] : [];
    for (let child = lexicon.child[node]; child !== ROOT; child = lexicon.sibling[child]) {
      endings.push([lexicon.symbol[child], ...word.slice(place)]);
      if (rest.length) endings.push([lexicon.symbol[child], ...rest]);
    }
    const ending = endings.find((symbols) => lexicon.followAll(symbols, node) !== OUTSIDE);
    if (ending) return word.slice(0, place).concat(ending);
  }
  return null;
}

// The inverse of `digits.write_numbers`.
function readNumbers({ count, width, digits }) {
  const numbers = new Int32Array(count);
  for (let index = 0, at = 0; index < count; index++) {
    let left = width;
    for (; digits.charCodeAt(at) === WIDER; at++) left++;
    for (; left; left--) numbers[index] = numbers[index] * BASE + DIGIT_VALUES[digits.charCodeAt(at++)];
  }
  return numbers;
}

function unpackAutomaton(packed) {
  const trie = new Trie(packed.length + 1);
  const hasChildren = (node) => node === ROOT || packed[node - 1] & 1;
  // Breadth first, families come in the order of their parents.
  for (let node = 1, parent = ROOT; node <= packed.length; node++) {
    const bits = packed[node - 1];
    if (trie.sibling[node - 1] === ROOT) {
      while (!hasChildren(parent)) parent++;
      trie.child[parent++] = node;
    }
    trie.sibling[node] = bits & 2 ? ROOT : node + 1;
    trie.value[node] = (bits >> 2) & BOUNDARY_STEPS;
    trie.weight[node] = ODDS[(bits >> 6) & 127];
    trie.symbol[node] = bits >> 13;
  }
  return trie;
}

function unpackLexicon(packed, hasPatterns) {
  const trie = new Trie(packed.length + 1);
  const path = [ROOT];
  for (let at = 0; at < packed.length;) {
    let length = packed[at++];
    const pattern = hasPatterns ? packed[at++] : 0;
    for (let shared = 1; shared <= length; shared++) {
      if (trie.value[path[shared]] !== pattern) trie.value[path[shared]] = 0;
    }
    do {
      path[length + 1] = trie.grow(path[length], packed[at]);
      trie.value[path[++length]] = pattern;
    } while (packed[at++] !== SPACE);
  }
  return trie;
}
