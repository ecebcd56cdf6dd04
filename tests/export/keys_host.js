// Stands in for Keyman's engine around a keyboard: `node keys_host.js KEYBOARD.js`. Standard input has lists of strokes,
// each a touch key's name or a computer's key with its modifiers. The reply is the text and the layer after each list.

const { readFileSync } = require("node:fs");

const CAPS_LOCK = 0x100;
const NO_CAPS_LOCK = 0x200;
let keyboard, text, stores;
const KeymanWeb = {
  KR: (registered) => (keyboard = registered),
  KKM(event, modifiers, key) {
    const refused = event.modifiers & CAPS_LOCK ? NO_CAPS_LOCK : CAPS_LOCK;
    return event.key === key && (event.modifiers & 0xff) === (modifiers & 0xff) && !(modifiers & refused);
  },
  KFCM: (count, _, context) => context.every((each, place) => text[text.length - count + place] === (each.t ? undefined : each)),
  KDC: (count) => void (text.length -= count),
  KO: (_, __, output) => text.push(...output),
  KIFS: (store, value) => stores[store] === value,
  KSETS: (store, value) => (stores[store] = value),
};
new Function("KeymanWeb", readFileSync(process.argv[2], "utf8"))(KeymanWeb);

function touch(name) {
  const { row } = keyboard.KVKL.phone.layer.find(({ id }) => id === stores[33]);
  const key = row.flatMap((each) => each.key.flatMap((key) => [key, ...(key.sk ?? [])])).find(({ id }) => id === name);
  const number = keyboard.KVKD.split(" ").indexOf(name);
  const codes = name.startsWith("U_") ? name.split("_").slice(1) : name === "K_SPACE" ? ["20"] : [];
  if (number < 0 || !keyboard.gs(null, { key: 256 + number, modifiers: 0 })) {
    text.push(...codes.map((code) => String.fromCodePoint(parseInt(code, 16))));
  }
  Object.assign(stores, { 33: key.nextlayer ?? stores[33], 42: key.nextlayer ?? "" });
  keyboard.gpk();
}

const results = JSON.parse(readFileSync(0, "utf8")).map((strokes) => {
  [text, stores] = [[], {}];
  keyboard.gn();
  for (const stroke of strokes) {
    if (typeof stroke === "string") touch(stroke);
    else if (!keyboard.gs(null, stroke)) text.push(...stroke.otherwise);
  }
  return [text.join(""), stores[33]];
});
console.log(JSON.stringify(results));
