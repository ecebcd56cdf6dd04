// What a keyboard must never offer: never.py. Its words travel as fingerprints: see `javascript._fingerprint`.

class NeverList {
  constructor(fingerprints, alphabet) {
    Object.assign(this, { fingerprints: new Set(fingerprints), alphabet });
  }

  forbids(word) {
    const after = (fingerprint, symbol) => Math.imul(fingerprint ^ symbol, FINGERPRINT_PRIME) >>> 0;
    return this.fingerprints.has(this.alphabet.encode(word).reduce(after, FINGERPRINT_START));
  }

  forbidsPrefix(text) {
    return this.forbids(text);
  }
}
