// Keyman says what each key near the finger would have done to the text. The decoder wants, for each letter, what may
// have been meant in its place: see Touch in channel.py. The two differ where a key rewrites the last letter, as a
// vowel does on a keyboard for syllabics, since a slip on the consonant's key then changes what the vowel's key writes.

const applied = (text, { deleteLeft, insert }) =>
  text.slice(0, text.length - lastPoints(text, deleteLeft).length) + insert;
const isRewriting = ({ deleteLeft, insert }) => deleteLeft > 0 && insert !== "";

class Touches {
  // `sounds` has each sign with the keys that write it, and `letters` is the alphabet.
  constructor(sounds, letters) {
    const own = sounds.filter(([sign]) => points(sign).every((letter) => letters.has(letter)));
    this.sounds = new Map(sounds.slice().reverse());
    this.signs = new Map(own.map(([sign, sound]) => [sound, sign]).reverse());
    // Whether this keyboard has been seen to rewrite. Many write the same signs with one key each.
    this.rewrites = false;
  }

  // One entry for each of the last letters after `key`: each key's probability of having been meant, or null if that is
  // unknown. `touch` has what each key near the finger does, and `lost` is the text if the key before had not gone astray.
  after(touches, left, key, touch, lost) {
    this.rewrites = this.rewrites || touch.some(({ sample }) => isRewriting(sample));
    const text = applied(left, key);
    const kept = touches.slice(0, Math.max(0, touches.length - key.deleteLeft));
    if (!key.insert) return kept;
    const near = touch.filter(({ sample }) => sample.insert).map(({ sample, p }) => ({ text: applied(left, sample), p }));
    const own = near.reduce((sum, each) => sum + (each.text === text ? each.p : 0), 0);
    // A lone key comes from a long press or a hardware keyboard, and says nothing about its neighbours.
    const isKnown = touch.length > 1 && own > 0;
    const rivals = isKnown ? near.map((each) => ({ text: each.text, odds: each.p / own })) : [];
    const now = kept.concat(points(key.insert).map((letter) => (isKnown ? { [letter]: 1 } : null)));
    if (this.rewrites) {
      const earlier = rivalsOfLast(touches, left, Math.max(1, key.deleteLeft)).concat(lost ? [{ text: lost, odds: 1 }] : []);
      rivals.push(...earlier.map((each) => ({ text: this.pressed(each.text, key), odds: each.odds })));
      if (!key.deleteLeft && last(kept)) now[kept.length - 1] = { [lastPoints(left, 1)]: 1 };
    }
    for (const rival of rivals) if (rival.text !== text) addRival(now, text, rival);
    return now.slice(-LONGEST_WORD);
  }

  // What the key would have made of another text.
  pressed(text, key) {
    const sound = isRewriting(key) ? lastPoints(this.soundOf(key.insert), 1) : this.soundOf(key.insert);
    for (const deleteLeft of [2, 1]) {
      const insert = this.signFor(this.soundOf(lastPoints(text, deleteLeft)) + sound);
      if (insert) return applied(text, { deleteLeft, insert });
    }
    return text + (isRewriting(key) ? this.signFor(sound) || sound : key.insert);
  }

  soundOf(text) {
    return points(text)
      .map((letter) => this.sounds.get(letter) || letter.normalize("NFD"))
      .join("");
  }

  signFor(sound) {
    const composed = sound.normalize("NFC");
    return this.signs.get(sound) || (points(composed).length === 1 && composed !== sound ? composed : "");
  }
}

// The other texts that may have been meant, by the touches of so many last letters.
function rivalsOfLast(touches, text, count) {
  const rivals = [];
  for (let back = 0; back < Math.min(count, touches.length); back++) {
    const [touch, after] = [touches[touches.length - 1 - back] || {}, lastPoints(text, back)];
    const before = text.slice(0, text.length - after.length);
    const letter = lastPoints(before, 1);
    for (const key of Object.keys(touch).filter((each) => each !== letter)) {
      const pieces = key.split(REPLACES);
      const meant = applied(before, { deleteLeft: pieces.length, insert: last(pieces) });
      rivals.push({ text: meant + after, odds: touch[key] / touch[letter] });
    }
  }
  return rivals;
}

// A rival belongs to the last letter in which it differs from the text.
function addRival(touches, text, rival) {
  const [typed, meant] = [points(text), points(rival.text)];
  const shorter = Math.min(typed.length, meant.length);
  let [start, rest] = [0, 0];
  // At least one typed letter is replaced, even where the rival only adds to them.
  while (start < Math.min(shorter, typed.length - 1) && typed[start] === meant[start]) start++;
  const mostRest = Math.min(shorter, typed.length - 1) - start;
  while (rest < mostRest && typed[typed.length - 1 - rest] === meant[meant.length - 1 - rest]) rest++;
  const [end, place] = [typed.length - rest, touches.length - 1 - rest];
  if (place < 0) return;
  const key = REPLACES.repeat(end - start - 1) + meant.slice(start, meant.length - rest).join("");
  // Earlier steps share these entries, so each is replaced and not changed.
  const touch = Object.assign({ [typed[end - 1]]: 1 }, touches[place]);
  touch[key] = (touch[key] || 0) + rival.odds * touch[typed[end - 1]];
  touches[place] = touch;
}
