// Stands in for Keyman's prediction worker, by the rules in docs/keyman.md: `node keyman_host.js MODEL.js VERSION`.
// Each line is one touch: the text before it, and the keys that it may have been. The reply is the banner.

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");

const [script, version] = process.argv.slice(2);
let model;
const wordBreakers = version === "19" ? { searchForProperty() {} } : {};
const worker = { loadModel: (loaded) => (model = loaded) };
new Function("LMLayerWorker", "wordBreakers", readFileSync(script, "utf8"))(worker, wordBreakers);
const configuration = model.configure({ maxLeftContextCodePoints: 64, maxRightContextCodePoints: 64 });

const NOTHING = { insert: "", deleteLeft: 0 };
function apply(text, { insert, deleteLeft } = NOTHING) {
  const points = [...text];
  if (!(deleteLeft >= 0 && deleteLeft <= points.length)) throw new Error(`cannot delete ${deleteLeft} of ${text}`);
  return points.slice(0, points.length - deleteLeft).join("") + insert;
}

function banner({ before, keys, right = "", casingForm = null }) {
  const left = [...before].slice(-configuration.leftContextCodePoints).join("");
  const context = { left, right: right.slice(0, configuration.rightContextCodePoints), casingForm };
  context.startOfBuffer = left === before;
  const wordAfter = (transform) => model.wordbreak({ ...context, left: apply(left, transform) });
  const isSpace = /^\s+$/.test(keys[0].insert);
  const merged = new Map();
  for (const key of isSpace ? keys.slice(0, 1) : keys) {
    for (const { sample, p } of model.predict(key, context)) {
      const word = wordAfter(sample.transform);
      const text = apply(isSpace ? apply(before, key) : before, sample.transform);
      const appended = version === "19" ? sample.appendedTransform : undefined;
      if (!merged.has(word)) {
        const isKeep = word === wordAfter(keys[0]);
        merged.set(word, { text: apply(text, appended), display: sample.displayAs, appended, isKeep, p: 0 });
      }
      merged.get(word).p += p * key.p;
      // The engine writes on what it is given.
      sample.autoAccept = true;
      sample.transform.insert = "spoiled";
      merged.get(word).autoAccept = { ...sample }.autoAccept;
    }
  }
  return [...merged.values()].sort((one, other) => other.isKeep - one.isKeep || other.p - one.p);
}

console.log(JSON.stringify({ ...configuration, ...model.punctuation, hasTraversal: "traverseFromRoot" in model }));
createInterface({ input: process.stdin }).on("line", (line) => console.log(JSON.stringify(banner(JSON.parse(line)))));
