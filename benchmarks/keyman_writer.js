// Careful writers on a Phone, who find each letter as a person would, and one who slips on a keyboard for syllabics.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const shownKeys = () => keyman.osk.vkbd.currentLayer.rows.flatMap((row) => row.keys);
const tap = (phone, key) => phone.touch(...centre(boxOf(key)));
const written = ({ id }) => {
  if (id === "K_SPACE") return " ";
  return id.startsWith("U_") ? String.fromCodePoint(...id.split("_").slice(1).map((code) => parseInt(code, 16))) : "";
};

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
    // Two quick taps on Shift would lock it.
    if (layer !== "numeric" && !layer.startsWith("more")) await pause(350);
  }
  const own = shownKeys().find(({ spec }) => written(spec) === text);
  if (own) return tap(phone, own);
  tally.held++;
  const holder = shownKeys().find(({ spec }) => spec.sk?.some((each) => written(each) === text));
  await phone.touch(...centre(boxOf(holder)), async () => {
    const find = () => [...document.querySelectorAll("#kmw-popup-keys .kmw-key")].find(({ key }) => written(key.spec) === text);
    while (!find()) await pause(50);
    return centre(find().getBoundingClientRect());
  });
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
async function mendSlips(phone, words) {
  const tally = { slips: 0, mended: 0 };
  const keyFor = (name) => shownKeys().find(({ spec }) => spec.text?.toLowerCase() === name);
  for (const { before, word, keys, place, choice } of words) {
    const [x, y] = centre(boxOf(keyFor(keys[place])));
    const around = shownKeys().filter((key) => {
      const [[across, down], { width, height }] = [centre(boxOf(key)), boxOf(key)];
      const isNear = Math.abs(across - x) < 1.4 * width && Math.abs(down - y) < 1.6 * height;
      return isNear && isLetter(key.spec.text) && key !== keyFor(keys[place]);
    });
    const [otherX, otherY] = centre(boxOf(around[Math.floor(choice * around.length)]));
    await phone.setText(before);
    let isMended = false;
    for (const [at, name] of keys.slice(0, place + 3).entries()) {
      // A slip lands on the near side of the wrong key.
      if (at === place) await phone.touch(0.3 * x + 0.7 * otherX, 0.3 * y + 0.7 * otherY);
      else await tap(phone, keyFor(name));
      const results = phone.banner().filter(({ isSeen }) => isSeen).map(({ suggestion }) => phone.resultOf(suggestion));
      const reachesSlip = (result) => result.length >= before.length + word.signsTo[place];
      isMended ||= at >= place && results.some((each) => `${before}${word.text} `.startsWith(each) && reachesSlip(each));
    }
    tally.slips++;
    tally.mended += isMended;
  }
  return tally;
}
