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

const LOOK_ALIKE = new Map(LOOK_ALIKES);
const TO_LOWER = new Map(LOWER_CASE.map(points));
const TO_UPPER = new Map(UPPER_CASE.map(points));

// Old phones have neither \p{...} nor the newer scripts, so a pattern names its classes as {letter}.
const compile = (pattern, flags = "") =>
  new RegExp(
    pattern.replace(/\{([a-z_]+)\}/g, (_, name) => CLASSES[name]),
    "u" + flags
  );
const UPPER = compile("[{upper}]");
const LOWER = compile("[{lower}]");
const JOINS = compile("[{joins}]");
const WANTS_A_SPACE = compile("[{wants_a_space}]");

class Orthography {
  constructor(data) {
    Object.assign(this, data);
    this.token = compile(data.token, "g");
    this.unfinishedWord = compile(data.unfinishedWord);
    this.stretch = compile(data.stretch, "g");
    this.signOfAddress = compile(data.signOfAddress, "i");
    this.misspelling = data.misspelling && compile(data.misspelling, "g");
    this.mended = new Map(data.mended);
  }

  wordAtEnd(text) {
    const backwards = (letters) => points(letters).reverse().join("");
    return backwards(this.unfinishedWord.exec(backwards(text))[0]);
  }

  normalise(word) {
    let letters = translate(word, LOOK_ALIKE);
    if (this.dotlessI) letters = letters.normalize("NFC").replace(/I/g, "\u0131");
    letters = translate(letters.replace(/\u0130|I\u0307/g, "i"), TO_LOWER);
    // A sigma's small form depends on its neighbours, so the table leaves it out.
    letters = (letters.includes("\u03a3") ? letters.toLowerCase() : letters).normalize("NFC");
    return this.misspelling ? letters.replace(this.misspelling, (wrong) => this.mended.get(wrong)) : letters;
  }

  upper(letter) {
    return this.dotlessI && letter === "i" ? "\u0130" : TO_UPPER.get(letter) || letter;
  }

  sentenceTokens(text) {
    const withoutAddress = (stretch) => (this.signOfAddress.test(stretch) ? " 0 " : stretch);
    const plain = text.replace(/--+/g, "\u2014 ").replace(this.stretch, withoutAddress);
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
      wantsSpace: WANTS_A_SPACE.test(lastPoints(text, 1)),
    };
  }

  patternOf(written) {
    const unusual = this.capitals === "all" ? LOWER : UPPER;
    const letters = points(translate(written, LOOK_ALIKE).normalize("NFC"));
    const isReshaped = this.misspelling && letters.length !== points(this.normalise(written)).length;
    return letters
      .slice(0, isReshaped ? 1 : PATTERN_BITS)
      .reduce((pattern, letter, place) => pattern | (unusual.test(letter) << place), 0);
  }
}

function styleFollowing(style, words) {
  const apostrophe = words[Math.max(...APOSTROPHES.map((mark) => words.lastIndexOf(mark)))];
  const composed = words.normalize("NFC") === words;
  return {
    apostrophe: apostrophe || style.apostrophe,
    decomposed: composed && words.normalize("NFD") === words ? style.decomposed : !composed,
  };
}

// How many code points to delete from the end of a text, and what to insert, to make it the other.
function difference(text, other) {
  const [from, to] = [points(text), points(other)];
  let kept = 0;
  while (kept < from.length && from[kept] === to[kept]) kept++;
  return { count: from.length - kept, insert: to.slice(kept).join("") };
}

function writeOffers(offers, typed, lead, orthography) {
  const normal = orthography.normalise(typed);
  const style = styleFollowing(lead.style, typed);
  const cased = points(typed)
    .filter((each) => UPPER.test(each) || LOWER.test(each))
    .map((each) => UPPER.test(each));
  const allCapitals = orthography.capitals === "all";
  const upper = allCapitals ? cased.slice(0, 2).every(Boolean) : cased.length > 1 && cased.every(Boolean);
  const followsCorpus = upper === allCapitals;
  const own = followsCorpus ? orthography.patternOf(typed) : Number(allCapitals && cased[0]);
  const opensSentence = !cased.length && last(lead.tokens) === STOP_TOKEN && orthography.capitals === "sentences";
  return offers.map((offer) => {
    let pattern = followsCorpus ? own | offer.pattern : own;
    if (opensSentence) pattern |= 1 << (offer.text[0] === "'" && offer.text.length > 1);
    let start = points(normal).length;
    if (!offer.text.startsWith(normal) || (pattern ^ own) & ((1 << Math.min(start, PATTERN_BITS)) - 1)) start = 0;
    const spelled = points(offer.text)
      .map((letter, place) => {
        const isUnusual = place < PATTERN_BITS && ((pattern >> place) & 1) === 1;
        return letter === "'" ? style.apostrophe : upper !== isUnusual ? orthography.upper(letter) : letter;
      })
      .slice(start);
    const word = (start ? typed : "") + spelled.join("").normalize(style.decomposed ? "NFD" : "NFC");
    const { count, insert } = difference(typed, word);
    const isWhole = word.endsWith(" ");
    return {
      insert: (lead.wantsSpace && !typed ? " " : "") + insert,
      delete: count,
      display: isWhole ? word.slice(0, -1) : word + "\u2026",
      kind: isWhole ? "word" : "morph",
      attested: offer.attested,
    };
  });
}
