// Stands in for Keyman's engine, by the rules in runtime/keyman.js: `node keyman_host.js MODEL.js VERSION`.
// Each line is a touch, as the keys that it may have been, or a tap on the banner. The reply is the text and the banner.

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");

const script = readFileSync(process.argv[2], "utf8");
const version = Number(process.argv[3]);
const NOTHING = { insert: "", deleteLeft: 0 };

function apply(text, { insert, deleteLeft } = NOTHING) {
  const points = [...text];
  if (!(deleteLeft >= 0 && deleteLeft <= points.length)) throw new Error(`cannot delete ${deleteLeft} of ${text}`);
  return points.slice(0, points.length - deleteLeft).join("") + insert;
}

// The prediction worker.

let model, reply;
const self = {
  postMessage: (data) => (reply = structuredClone(data)),
  onmessage({ data: { message, transform, reversion, context } }) {
    if (message === "predict") return self.postMessage({ suggestions: predict(transform, context) });
    const suggestions = predict([{ sample: NOTHING, p: 1 }], {
      ...context,
      left: apply(context.left, reversion.transform),
    });
    self.postMessage({ suggestions: suggestions.map((each) => ({ ...each, transformId: -reversion.transformId })) });
  },
};

function predict(touch, context) {
  const key = touch[0].sample;
  const wordAfter = (transform) => model.wordbreak({ ...context, left: apply(context.left, transform) });
  const isSpace = ({ insert }) => /^[\s\u200b]+$/.test(insert);
  const isBackspace = ({ insert, deleteLeft }) => !insert && deleteLeft > 0;
  const asked = touch.filter(({ sample }, rank) => !rank || !(isSpace(key) || isSpace(sample) || isBackspace(sample)));
  const merged = new Map();
  for (const near of asked) {
    for (const { sample, p } of model.predict(near.sample, context)) {
      // The engine writes on what it is given.
      Object.assign(sample, { autoAccept: true, transformId: key.id });
      const word = wordAfter(sample.transform);
      const kept = isSpace(key) ? key : NOTHING;
      if (!merged.has(word)) merged.set(word, { ...sample, kept, isKeep: word === wordAfter(key), p: 0 });
      merged.get(word).p += p * near.p;
    }
  }
  return [...merged.values()].sort((one, other) => other.isKeep - one.isKeep || other.p - one.p);
}

const worker = { loadModel: (loaded) => (model = loaded) };
const wordBreakers = version >= 19 ? { searchForProperty() {} } : {};
const correction = { 17: {}, 18: { ExecutionTimer() {} } }[version];
new Function("LMLayerWorker", "wordBreakers", "correction", "self", script)(worker, wordBreakers, correction, self);
const configuration = model.configure({ maxLeftContextCodePoints: 64, maxRightContextCodePoints: 64 });

// The keyboard.

let text = "";
let around = {};
let banner = [];
// The suggestion that was tapped last, until the next key.
let accepted;
// Each key with the text before it. Its id is its place here.
const history = [null];

function ask(request, before) {
  const left = [...before].slice(-configuration.leftContextCodePoints).join("");
  const right = (around.right ?? "").slice(0, configuration.rightContextCodePoints);
  self.onmessage({ data: { ...request, context: { ...around, left, right, startOfBuffer: left === before } } });
  banner = reply.suggestions;
}

function press(keys) {
  const [{ insert, deleteLeft }] = keys;
  const last = accepted;
  accepted = null;
  if (last && version < 19 && insert === " " && configuration.wordbreaksAfterSuggestions && !around.right) return;
  const isBreak = configuration.appendsWordbreaks.breakingMarks.includes(insert);
  if (last?.appendedTransform && version >= 19 && isBreak) text = text.slice(0, -1);
  const id = history.push({ before: text, key: keys[0] }) - 1;
  ask({ message: "predict", transform: keys.map(({ p, ...key }) => ({ sample: { ...key, id }, p })) }, text);
  text = apply(text, keys[0]);
  if (last && version < 19 && deleteLeft && !insert) {
    const { before, key } = history[last.transformId];
    const displayAs = `“${model.wordbreak({ left: apply(before, key) })}”`;
    banner.unshift({ tag: "revert", transform: key, transformId: -last.transformId, displayAs });
  }
}

function resultOf({ tag, kept, transform, transformId, appendedTransform }) {
  const { before } = history[tag === "revert" ? -transformId : transformId];
  return [kept, transform, version >= 19 ? appendedTransform : NOTHING].reduce(apply, before);
}

function tap(suggestion) {
  text = resultOf(suggestion);
  accepted = null;
  if (suggestion.tag === "revert") {
    const { kept = NOTHING, transform, transformId } = suggestion;
    const whole = { insert: apply(kept.insert, { ...transform, deleteLeft: 0 }), deleteLeft: transform.deleteLeft };
    ask({ message: "revert", reversion: { ...suggestion, transform: whole } }, history[-transformId].before);
  } else {
    press([{ ...NOTHING, p: 1 }]);
    accepted = suggestion;
  }
}

console.log(JSON.stringify({ ...configuration, ...model.punctuation, hasTraversal: "traverseFromRoot" in model }));
createInterface({ input: process.stdin }).on("line", (line) => {
  const { before, keys, place, ...context } = JSON.parse(line);
  if (before !== undefined) [text, around, accepted] = [before, context, null];
  if (keys) press(keys);
  else tap(banner[place]);
  const shown = banner.map((each) => ({ ...each, text: resultOf(each), display: each.displayAs }));
  console.log(JSON.stringify({ text, banner: shown }));
});
