// What a keyboard must never offer: never.py, which says what a rule is.

// CRC-32 of the rule in UTF-16.
function fingerprint(rule) {
  let crc = -1;
  for (let at = 0; at < rule.length; at++) {
    crc ^= rule.charCodeAt(at);
    for (let bit = 0; bit < 16; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

class NeverList {
  constructor({ fingerprints, lengths }) {
    Object.assign(this, { fingerprints: new Set(fingerprints), lengths: new Set(lengths) });
  }

  // One word in normal spelling, with * for any letters at its start or end.
  add(entry) {
    const text = entry.replace(/^\*+|\*+$/g, "");
    if (!text) return;
    let rule = (entry.startsWith("*") ? "" : " ") + text + (entry.endsWith("*") ? "" : " ");
    if (text !== entry) this.lengths.add(points(rule).length);
    else if (points(text).length >= DISTINCTIVE) rule = `|${text}|`;
    this.fingerprints.add(fingerprint(rule));
  }

  forbids(word) {
    if (!this.fingerprints.size) return false;
    const padded = points(` ${word} `);
    const stretch = (start, end) => padded.slice(start, end).join("");
    const rules = [stretch(0)];
    const edges = Array.from(padded.keys()).filter((place) => (" " + JOINERS).includes(padded[place]));
    edges.forEach((end, index) => edges.slice(0, index).forEach((start) => rules.push(`|${stretch(start + 1, end)}|`)));
    for (const length of this.lengths) {
      for (let start = 0; start + length <= padded.length; start++) rules.push(stretch(start, start + length));
    }
    return rules.some((rule) => this.fingerprints.has(fingerprint(rule)));
  }
}
