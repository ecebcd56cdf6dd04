// Words, spellings and capitals: orthography.py, caret.py and casing.py. Lengths and offsets count code points.

const points = (text) => Array.from(text);
const lastPoints = (text, count) =>
  count
    ? points(text.slice(-2 * count))
        .slice(-count)
        .join("")
    : "";
const last = (items) => items[items.length - 1];
const translate = (text, table) =>
  points(text)
    .map((point) => (table.has(point) ? table.get(point) : point))
    .join("");
const isWord = (token) => token !== GAP_TOKEN && token !== STOP_TOKEN && token !== PAUSE_TOKEN;

// The text, decomposed if any letter has variants, with the first way for each: variants.py.
function inFirstWays(text, variants) {
  if (!variants.length) return text;
  const upper = (way) => way.toUpperCase();
  const capitalised = (way) => way.replace(/^./u, upper);
  const firstOf = new Map();
  for (const inCase of [upper, capitalised, String]) {
    for (const [first, ...others] of variants) for (const way of others) firstOf.set(inCase(way), inCase(first));
  }
  const ways = sortedBy(Array.from(firstOf.keys()), (way) => -way.length);
  const pattern = ways.map((way) => way.replace(/[^\w\u0080-\uffff]/g, "\\$&")).join("|");
  return text.normalize("NFD").replace(new RegExp(pattern, "g"), (way) => firstOf.get(way));
}

const TO_LOWER = new Map(LOWER_CASE.map(points));
const FOLDED = new Map(LOOK_ALIKES);
const TO_UPPER = new Map(UPPER_CASE.map(points));

// Old phones have neither \p{...} nor the newer scripts, so a pattern names its classes as {letter}.
const compile = (pattern, flags = "") =>
  new RegExp(
    pattern.replace(/\{([a-z_]+)\}/g, (_, name) => CLASSES[name]),
    "u" + flags
  );
const UPPER = compile("[{upper}]");
const LOWER = compile("[{lower}]");
const PASSED_OVER = compile("[{passed_over}]");
const JOINS = compile("[{joins}]");
const WANTS_A_SPACE = compile("[{wants_a_space}]");
const ENDS_A_NUMBER = compile("[{ends_a_number}]");
const LETTER = compile("[{letter}{mark}]");
const wantsSpace = (text) => [WANTS_A_SPACE, ENDS_A_NUMBER].some((ending) => ending.test(lastPoints(text, 1)));

function signsForLetters(standIns) {
  const table = new Map();
  for (const [typed, meant] of standIns) {
    for (const sign of typed.replace(/'/g, points(APOSTROPHES).join(""))) {
      if (!LETTER.test(sign) && !table.has(sign)) table.set(sign, points(meant)[0]);
    }
  }
  return table;
}

class Orthography {
  constructor(data) {
    Object.assign(this, data);
    this.token = compile(data.token, "g");
    this.unfinishedWord = compile(data.unfinishedWord);
    this.stretch = compile(data.stretch, "g");
    this.signOfAddress = compile(data.signOfAddress, "i");
    this.misspelling = data.misspelling && compile(data.misspelling, "g");
    this.mended = new Map(data.mended);
    this.lookAlike = new Map(LOOK_ALIKES.filter(([letter]) => letter !== data.secondApostrophe));
  }

  wordAtEnd(text) {
    const backwards = (letters) => points(letters).reverse().join("");
    return backwards(this.unfinishedWord.exec(backwards(text))[0]);
  }

  normalise(word) {
    let letters = translate(word, this.lookAlike);
    if (this.dotlessI) letters = letters.normalize("NFC").replace(/I/g, "\u0131");
    letters = translate(letters.replace(/\u0130|I\u0307/g, "i"), TO_LOWER);
    // A sigma's small form depends on its neighbours, so the table leaves it out.
    if (letters.includes("\u03a3")) letters = letters.toLowerCase();
    for (const capital of this.caseless) letters = letters.split(TO_LOWER.get(capital) || capital).join(capital);
    letters = inFirstWays(letters, this.variants).normalize("NFC");
    return this.misspelling ? letters.replace(this.misspelling, (wrong) => this.mended.get(wrong)) : letters;
  }

  upper(letter) {
    return this.dotlessI && letter === "i" ? "\u0130" : TO_UPPER.get(letter) || letter;
  }

  sentenceTokens(text) {
    const withoutAddress = (stretch) => (this.signOfAddress.test(stretch) ? " 0 " : stretch);
    const plain = (this.doubleHyphens ? text : text.replace(/--+/g, "\u2014 ")).replace(this.stretch, withoutAddress);
    const tokens = [STOP_TOKEN];
    for (let found; (found = this.token.exec(plain));) {
      const token = found[1] || (found[2] ? STOP_TOKEN : found[3] ? PAUSE_TOKEN : found[4] && GAP_TOKEN);
      if (token && !isWord(token) && !isWord(last(tokens))) tokens.pop();
      if (token) tokens.push(token);
    }
    return tokens;
  }

  readLead(text) {
    const written = this.sentenceTokens(text);
    return {
      tokens: written.map((token) => this.normalise(token)),
      style: styleFollowing(this, written.join(" ")),
      wantsSpace: wantsSpace(text),
    };
  }

  patternOf(written) {
    const unusual = this.capitals === "all" ? LOWER : UPPER;
    const letters = points(translate(written, this.lookAlike).normalize("NFC"));
    const isReshaped = this.respells && letters.length !== points(this.normalise(written)).length;
    return letters
      .slice(0, isReshaped ? 1 : PATTERN_BITS)
      .map((letter) => unusual.test(letter) && !this.caseless.includes(letter))
      .reduce((pattern, isUnusual, place) => pattern | (isUnusual << place), 0);
  }
}

function styleFollowing(style, words) {
  const marks = APOSTROPHES.filter((mark) => mark !== style.secondApostrophe);
  const apostrophe = words[Math.max(...marks.map((mark) => words.lastIndexOf(mark)))];
  const composed = words.normalize("NFC") === words;
  const decomposed = words.normalize("NFD");
  const plain = style.variants.length ? translate(words, FOLDED).toLowerCase().normalize("NFD") : "";
  return {
    apostrophe: apostrophe || style.apostrophe,
    secondApostrophe: style.secondApostrophe,
    decomposed: composed && decomposed === words ? style.decomposed : !composed,
    variants: style.variants.map((ways) => sortedBy(ways, (way) => -plain.lastIndexOf(way))),
  };
}

// How many code points to delete from the end of a text, and what to insert, to make it the other.
function difference(text, other) {
  const [from, to] = [points(text), points(other)];
  let kept = 0;
  while (kept < from.length && from[kept] === to[kept]) kept++;
  return { count: from.length - kept, insert: to.slice(kept).join("") };
}

function writeOffers(offers, typing, slots, leastGain) {
  const ways = offers.map((offer) =>
    typing.ways(offer).map(([share, bits]) => ({ gain: offer.gain * share, suggestion: typing.write(offer, bits) }))
  );
  const chosen = ways.map(([first]) => first);
  for (const [, other] of ways) {
    if (!other || other.gain < leastGain) continue;
    if (chosen.some(({ suggestion }) => suggestion.display === other.suggestion.display)) continue;
    if (chosen.length >= Math.max(slots, 2) && other.gain > last(chosen).gain) chosen.pop();
    if (chosen.length < slots) chosen.push(other);
  }
  return chosen.map(({ suggestion }) => suggestion);
}

const lowBits = (count) => (1 << Math.min(count, PATTERN_BITS)) - 1;

// The word at the caret, and what its capitals show.
class Typing {
  constructor(typed, normal, lead, orthography) {
    Object.assign(this, { typed, normal, lead, orthography });
    this.style = styleFollowing(lead.style, typed);
    this.own = orthography.patternOf(typed);
    this.cased = points(typed)
      .filter((each) => (UPPER.test(each) || LOWER.test(each)) && !orthography.caseless.includes(each))
      .map((each) => UPPER.test(each));
  }

  ways({ pattern }) {
    const bits = pattern & lowBits(PATTERN_BITS);
    const plain = Math.floor(pattern / (1 << PATTERN_BITS)) / PLAIN_STEPS;
    const typedBits = bits & lowBits(points(this.normal).length);
    if (!plain || typedBits & this.own) return [[1, bits]];
    const marked = (1 - plain) * (typedBits ? HASTE : 1);
    const ways = [
      [marked / (marked + plain), bits],
      [plain / (marked + plain), 0],
    ];
    return marked > plain ? ways : ways.reverse();
  }

  write({ text, attested }, bits) {
    const { typed, lead, orthography, style } = this;
    const goesOn = text.startsWith(this.normal);
    let [upper, own, pattern] = this.capitals(bits, goesOn ? this.own : this.carried(text));
    if (!this.cased.length && last(lead.tokens) === STOP_TOKEN && orthography.capitals === "sentences") {
      pattern |= 1 << this.firstCased(text);
    }
    let start = points(this.normal).length;
    if (!goesOn || (pattern ^ own) & lowBits(start)) start = 0;
    const isWhole = text.endsWith(" ");
    const letters = points(isWhole ? text.slice(0, -1) : text).map((letter, place) => {
      const isUnusual = place < PATTERN_BITS && ((pattern >> place) & 1) === 1;
      return upper !== isUnusual ? orthography.upper(letter) : letter;
    });
    const spelled = inFirstWays(letters.slice(start).join(""), style.variants).replace(/'/g, style.apostrophe);
    const added = upper ? spelled.normalize("NFD").replace(/([\u0391-\u03a9]\u0308?)\u0301/g, "$1") : spelled;
    const word = (start ? typed : "") + added.normalize(style.decomposed ? "NFD" : "NFC");
    const { count, insert } = difference(typed, word);
    return {
      insert: (lead.wantsSpace && !typed ? " " : "") + insert + (isWhole ? orthography.separator : ""),
      delete: count,
      display: isWhole ? word : word + "\u2026",
      kind: isWhole ? "word" : "morph",
      attested,
    };
  }

  firstCased(normal) {
    return Math.max(0, points(normal).slice(0, 2).findIndex((letter) => this.orthography.upper(letter) !== letter));
  }

  carried(mended) {
    const [normal, text] = [points(this.normal), points(mended)];
    let [carried, shift] = [0, 0];
    normal.slice(0, this.own ? PATTERN_BITS : 0).forEach((letter, place) => {
      const there = place + shift;
      const isMissing = text[there] !== letter && text[there + 1] === letter;
      const isExtra = text[there] !== letter && !isMissing && text[there] === normal[place + 1];
      shift += isMissing - isExtra;
      if (!((this.own >> place) & 1)) return;
      if (place === this.firstCased(this.normal)) carried |= 1 << this.firstCased(mended);
      else if (!isExtra && place + shift < PATTERN_BITS) carried |= 1 << (place + shift);
    });
    return carried;
  }

  capitals(bits, own) {
    const { cased } = this;
    if (this.orthography.capitals === "all") {
      return cased.slice(0, 2).every(Boolean) ? [true, own, own | bits] : [false, Number(cased[0]), Number(cased[0])];
    }
    if (cased.length > 1 && cased.slice(-2).every(Boolean) && own & ~(bits | 1)) {
      const small = lowBits(cased.indexOf(true));
      return [true, small, small];
    }
    return [false, own, own | bits];
  }
}
