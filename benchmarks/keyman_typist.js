// A clumsy typist on a Phone, who reads the banner without scrolling it. Each letter has its own miss, fixed
// beforehand, so that every dictionary meets the same touches.

// A slip is noticed so many letters later or at the word's end, and then deleted.
const UNNOTICED = 3;
const isLetter = (character) => /^\p{L}$/u.test(character ?? "");

// A touch that would land off the letters, or within a few pixels of that, is taken to have been aimed better.
function missOf(phone, character, miss) {
  if (!isLetter(character) || !phone.keys.has(character)) return undefined;
  const [x, y] = phone.aim(character, miss);
  const around = [-4, 4].flatMap((across) => [-4, 4].map((down) => phone.characterAt(x + across, y + down)));
  return around.every(isLetter) ? miss : undefined;
}

const slips = (phone, character, miss) =>
  missOf(phone, character, miss) && phone.characterAt(...phone.aim(character, miss)) !== character;

async function type(phone, start, target, misses, { tapsOnlyToMend }) {
  const tally = { keystrokes: 0, tapped: 0, deleted: 0 };
  const touched = new Set();
  await phone.setText(start);
  for (let text; (text = phone.text) !== target; tally.keystrokes++) {
    if (tally.keystrokes > 10 * target.length) throw new Error(`The typist is stuck at "${text}".`);
    let right = 0;
    while (right < text.length && text[right] === target[right]) right++;
    const wrong = text.length - right;
    const [best] = phone
      .banner()
      .filter(({ isSeen }) => isSeen && (wrong || !tapsOnlyToMend))
      .map((shown) => ({ ...shown, result: phone.resultOf(shown.suggestion) }))
      .filter(({ result }) => target.startsWith(result) && result.length >= right + (wrong ? 1 : 2))
      .sort((one, other) => other.result.length - one.result.length);
    if (best) {
      await phone.take(best);
      if (phone.text !== best.result) throw new Error(`A tap gave "${phone.text}", not "${best.result}".`);
      tally.tapped += wrong > 0;
    } else if (wrong > UNNOTICED || (wrong && target[text.length] === " ")) {
      for (let left = wrong; left; left--) await phone.press("\b");
      tally.keystrokes += wrong - 1;
      tally.deleted++;
    } else {
      const place = text.length;
      const character = String.fromCodePoint(target.codePointAt(place));
      await phone.press(character, touched.has(place) ? undefined : missOf(phone, character, misses[place]));
      touched.add(place);
    }
    if (tapsOnlyToMend && tally.tapped + tally.deleted) break;
  }
  return tally;
}

async function typeSentence(phone, sentence, misses) {
  return type(phone, "", sentence + " ", misses, {});
}

// A dictionary that saves more keys meets fewer slips. Here each one meets them all: every word with a slip in it is
// typed out until its first slip is mended.
async function typeSlips(phone, sentence, misses) {
  const tally = { tapped: 0, deleted: 0 };
  for (const { 0: word, index } of sentence.matchAll(/\S+/g)) {
    if (!word.split("").some((letter, place) => slips(phone, letter, misses[index + place]))) continue;
    const start = sentence.slice(0, index);
    const { tapped, deleted } = await type(phone, start, `${start}${word} `, misses, { tapsOnlyToMend: true });
    tally.tapped += tapped;
    tally.deleted += deleted;
  }
  return tally;
}
