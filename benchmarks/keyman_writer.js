// Careful writers on a Phone, who find each letter as a person would, and one who slips on a keyboard for syllabics.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const shownKeys = () => keyman.osk.vkbd.currentLayer.rows.flatMap((row) => row.keys);
const keyFor = (name) => shownKeys().find(({ spec }) => spec.text?.toLowerCase() === name);
const written = ({ id }) => {
  if (id === "K_SPACE") return " ";
  return id.startsWith("U_") ? String.fromCodePoint(...id.split("_").slice(1).map((code) => parseInt(code, 16))) : "";
};

// The engine may act on a touch some time after the finger has lifted.
async function tap(phone, key, slideTo) {
  const acted = new Promise((resolve) => keyman.osk.once("keyevent", resolve));
  await phone.touch(...centre(boxOf(key)), slideTo);
  await Promise.race([acted, pause(2000)]);
  await phone.settle();
}

// The layers' names from this one to the nearest that has the text, on a key or under a long press.
function wayTo(text) {
  const layers = keyman.osk.vkbd.kbdLayout.layer;
  const keysOf = (name) => layers.find(({ id }) => id === name).row.flatMap(({ key }) => key);
  const ways = [[keyman.osk.vkbd.layerId]];
  for (const way of ways) {
    const keys = keysOf(way.at(-1));
    if (keys.some((key) => [key, ...(key.sk ?? [])].some((each) => written(each) === text))) return way;
    const next = keys.filter((key) => key.nextlayer && !written(key)).map((key) => key.nextlayer);
    ways.push(...next.filter((name) => !ways.some((each) => each.includes(name))).map((name) => [...way, name]));
  }
}

async function touchKey(phone, text, tally) {
  const way = wayTo(text);
  if (!way) throw new Error(`No key writes "${text}".`);
  for (const layer of way.slice(1)) {
    await tap(phone, shownKeys().find(({ spec }) => spec.nextlayer === layer && !written(spec)));
  }
  const own = shownKeys().find(({ spec }) => written(spec) === text);
  if (own) return tap(phone, own);
  tally.held++;
  const holder = shownKeys().find(({ spec }) => spec.sk?.some((each) => written(each) === text));
  // The apps let people shorten this wait too.
  const { longpress } = keyman.osk.gestureParams;
  const { waitLength } = longpress;
  longpress.waitLength = 20;
  await tap(phone, holder, async () => {
    const find = () => [...document.querySelectorAll("#kmw-popup-keys .kmw-key")].find(({ key }) => written(key.spec) === text);
    for (let tries = 0; !find(); tries++) {
      if (tries > 200) throw new Error(`A long press does not offer "${text}" after "${phone.text}".`);
      await pause(20);
    }
    return centre(find().getBoundingClientRect());
  });
  longpress.waitLength = waitLength;
}

// `strokes` has, for each piece of the text, the keys of a computer that write it. Without it, the writer touches.
async function write(phone, pieces, { strokes, takesSuggestions }) {
  const [target, tally] = [pieces.join("").normalize(), { held: 0, taps: 0 }];
  await phone.setText("");
  for (let place = 0; place < pieces.length; ) {
    const ends = pieces.map((_, end) => pieces.slice(0, end + 1).join("").normalize());
    const offers = takesSuggestions ? phone.banner().filter(({ isSeen }) => isSeen) : [];
    const reach = (shown) => ends.indexOf(phone.resultOf(shown.suggestion).normalize()) + 1;
    const [best] = offers.filter((shown) => reach(shown) > place + 1 && pieces[reach(shown) - 1] === " ");
    if (best) {
      place = reach(best);
      await phone.take(best);
      tally.taps++;
    } else if (strokes) {
      for (const stroke of strokes[place++]) await keyman.hardKeyboard.raiseKeyEvent(...stroke);
      await phone.settle();
    } else {
      await touchKey(phone, pieces[place++], tally);
    }
  }
  return { ...tally, text: phone.text };
}

// Each word is typed with one finger astray, and then two more keys. Does the banner offer to mend it by then?
// `words` has the names of each word's keys, where the slip falls, and which of the keys around takes it.
async function countMended(phone, words) {
  let mended = 0;
  for (const { before, target, keys, length, place, choice } of words) {
    const [x, y] = centre(boxOf(keyFor(keys[place])));
    const around = shownKeys().filter((key) => {
      const [[across, down], { width, height }] = [centre(boxOf(key)), boxOf(key)];
      const isNear = Math.abs(across - x) < 1.4 * width && Math.abs(down - y) < 1.6 * height;
      return isNear && isLetter(key.spec.text) && key !== keyFor(keys[place]);
    });
    const [otherX, otherY] = centre(boxOf(around[Math.floor(choice * around.length)]));
    await phone.setText(before);
    let isMended = false;
    for (const [at, name] of keys.entries()) {
      // A slip lands on the near side of the wrong key.
      if (at === place) await phone.touch(0.3 * x + 0.7 * otherX, 0.3 * y + 0.7 * otherY);
      else await tap(phone, keyFor(name));
      isMended ||= at >= place && offersRight(phone, target, length);
    }
    mended += isMended;
  }
  return mended;
}

// In how many words is a right suggestion in view after their first keys? What has no key is written as it is.
async function countOffered(phone, words) {
  let offered = 0;
  for (const { before, target, keys, length } of words) {
    await phone.setText(before);
    for (const name of keys) await (keyFor(name) ? tap(phone, keyFor(name)) : phone.press(name));
    offered += offersRight(phone, target, length);
  }
  return offered;
}

// Whether a suggestion on the screen writes at least so much of the target.
function offersRight(phone, target, length) {
  const results = phone.banner().filter(({ isSeen }) => isSeen).map(({ suggestion }) => phone.resultOf(suggestion));
  return results.some((result) => `${target} `.startsWith(result) && result.length >= length);
}
