// A person's corrections, and how the browser keeps them.
//
// A correction is {wrong} for what is forbidden, {right} for a missing word, or {wrong, right} for a spelling.
// `wrong` is a word, or a word's beginning and a star, as in the never list of a build.

const isText = (value) => typeof value === "string" && value !== "";
const forbiddenIn = (list) => list.map(({ wrong }) => wrong).filter(isText);
const acceptedIn = (list) => list.map(({ right }) => right).filter(isText);

function without(list, others) {
  return list.filter(({ wrong, right }) => !others.some((each) => each.wrong === wrong && each.right === right));
}

function isSameWord(one, other, orthography) {
  return isText(one) && isText(other) && orthography.normalise(one) === orthography.normalise(other);
}

function rulesOut(entry, word, orthography) {
  if (!entry || !word || !entry.endsWith("*")) return isSameWord(entry, word, orthography);
  return orthography.normalise(word).startsWith(orthography.normalise(entry.slice(0, -1)));
}

/** The list with one more correction. Where two contradict each other, the newer one holds. */
function withCorrection(list, newer, orthography) {
  const revised = list.flatMap((older) => {
    const kind = newer.wrong || older.wrong ? "wrong" : "right";
    const isRepeated = isSameWord(older[kind], newer[kind], orthography);
    if (isRepeated || rulesOut(older.wrong, newer.right, orthography)) return [];
    if (!rulesOut(newer.wrong, older.right, orthography)) return [older];
    // A spelling that was wrong is still wrong when its replacement turns out to be wrong too.
    return older.wrong ? [{ wrong: older.wrong, right: newer.right }] : [];
  });
  return [...revised, newer];
}

/** What is forbidden has a key to itself, which older pages of the same name read and write too. */
class StoredCorrections {
  constructor(name, orthography) {
    this.orthography = orthography;
    this.forbidden = new Stored("localStorage", `never ${name}`);
    this.accepted = new Stored("localStorage", `accepted ${name}`);
  }

  get isStale() {
    return this.forbidden.isStale || this.accepted.isStale;
  }

  watch(changed) {
    for (const stored of [this.forbidden, this.accepted]) stored.watch(changed);
  }

  /** An older page may have changed what is forbidden, so that has the last word. */
  read() {
    const itemsOf = (saved) => (Array.isArray(saved) ? saved : []);
    const entries = itemsOf(this.forbidden.read()).filter(isText);
    const stands = (word) => isText(word) && !entries.some((entry) => rulesOut(entry, word, this.orthography));
    const accepted = itemsOf(this.accepted.read()).filter((each) => each && stands(each.right));
    const withSpelling = (wrong) => accepted.find((each) => each.wrong === wrong) || { wrong };
    return [...entries.map(withSpelling), ...accepted.filter(({ wrong }) => !wrong)];
  }

  /** Says whether all were kept. */
  write(list) {
    const keep = (stored, items) => stored.write(items.length ? items : null);
    const accepted = list.filter(({ right }) => right);
    return [keep(this.accepted, accepted), keep(this.forbidden, forbiddenIn(list))].every(Boolean);
  }
}
