// Types sentences into one model in a Keyman prediction worker, and prints what that took as JSON.
//
//     node keyman_typist.mjs WORKER.js MODEL.js KEYS < sentences
//
// KEYS is how many keys each touch might have been. A touch screen gives several, a hardware keyboard one.

import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

const [worker, model, keys] = process.argv.slice(2);
const ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const run = (path) => runInThisContext(readFileSync(path, "utf8"), { filename: path });
const cpuMilliseconds = ({ user, system } = process.cpuUsage()) => (user + system) / 1000;

let answer;
Object.assign(globalThis, { self: globalThis, importScripts: run, postMessage: (message) => answer(message) });
const send = (data) => globalThis.onmessage({ data });
async function ask(data) {
  const reply = await new Promise((resolve) => {
    answer = resolve;
    send(data);
  });
  if (reply.message === "error") throw new Error(`${reply.log} ${reply.error}`);
  return reply;
}

// A prediction that fails inside the worker leaves the banner without an answer.
let failures = 0;
process.on("unhandledRejection", () => {
  failures += 1;
  answer({ suggestions: [] });
});

run(worker);
send({ message: "config", capabilities: { maxLeftContextCodePoints: 64, maxRightContextCodePoints: 64 } });
const beforeLoading = cpuMilliseconds();
const { configuration } = await ask({ message: "load", source: { type: "file", file: model } });
const loading = cpuMilliseconds() - beforeLoading;

function contextOf(text) {
  const left = [...text].slice(-configuration.leftContextCodePoints).join("");
  return { left, right: "", startOfBuffer: left === text, endOfBuffer: true };
}

function apply(text, { deleteLeft, insert } = { deleteLeft: 0, insert: "" }) {
  return (deleteLeft ? [...text].slice(0, -deleteLeft).join("") : text) + insert;
}

let id = 0;
function touch(key) {
  const row = ROWS.find((letters) => key && letters.includes(key)) ?? "";
  const distance = (letter) => Math.abs(row.indexOf(letter) - row.indexOf(key));
  const near = [...row].sort((one, other) => distance(one) - distance(other)).slice(1, Number(keys));
  id += 1;
  return [key, ...near].map((insert, rank) => ({
    sample: { insert, deleteLeft: 0, id },
    p: rank ? 0.1 / near.length : near.length ? 0.9 : 1,
  }));
}

// The first three of the banner. The typed word is shown only if the model knows it, and not straight after a tap.
const banner = (suggestions, key) =>
  suggestions.filter((each) => each.tag !== "keep" || (each.matchesModel && key)).slice(0, 3);

const milliseconds = [];
let characters = 0;
let autocorrected = 0;
for (const sentence of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const target = sentence + " ";
  characters += [...target].length;
  send({ message: "reset-context", context: contextOf(""), stateId: ++id });
  for (let before = "", key = ""; before + key !== target;) {
    const [text, context, transform] = [before + key, contextOf(before), touch(key)];
    const start = cpuMilliseconds();
    const { suggestions } = await ask({ message: "predict", token: id, transform, context });
    milliseconds.push(cpuMilliseconds() - start);
    const resultOf = (each) => apply(apply(before, each.transform), each.appendedTransform);
    const [best] = banner(suggestions, key)
      .filter((each) => target.startsWith(resultOf(each)) && resultOf(each).length > text.length + 1)
      .sort((one, other) => resultOf(other).length - resultOf(one).length);
    if (best) {
      if (best.appendedTransform) best.appendedTransform.id = ++id;
      await ask({ message: "accept", token: id, suggestion: best, context, postTransform: transform[0].sample });
      [before, key] = [resultOf(best), ""];
    } else {
      [before, key] = [text, String.fromCodePoint(target.codePointAt(text.length))];
      autocorrected += key === " " && suggestions.some((each) => each.autoAccept && each.tag !== "keep");
    }
  }
}
console.log(JSON.stringify({ loading, failures, milliseconds, characters, autocorrected }));
