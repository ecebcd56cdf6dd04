// The end of an exported module. Run as `node FILE.mjs --jsonl`, it speaks the suggestion protocol: protocol.py.

export default keyboard;

function areTouches(touches) {
  const isShare = (share) => typeof share === "number" && share >= 0 && share <= 1;
  const isTouch = (touch) => typeof touch === "object" && !Array.isArray(touch) && Object.values(touch).every(isShare);
  return Array.isArray(touches) && touches.every((touch) => touch === null || isTouch(touch));
}

function answer(session, line) {
  let request;
  try {
    request = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(line)) || {};
  } catch (error) {
    return { error: `This is not JSON in UTF-8: ${error.message}. ${USAGE}` };
  }
  const { context, touches = [] } = request;
  if (typeof context === "string" && areTouches(touches)) return { suggestions: session.suggest(context, touches) };
  if (typeof request.learn === "string") {
    session.learn(request.learn);
    return { ok: true };
  }
  if (typeof request.forget === "string") return { ok: session.forget(request.forget) };
  return { error: `This request is not understood. ${USAGE}` };
}

function serve(session) {
  const pieces = [];
  const reply = () => process.stdout.write(JSON.stringify(answer(session, Buffer.concat(pieces.splice(0)))) + "\n");
  process.stdin.on("data", (chunk) => {
    for (let end; (end = chunk.indexOf("\n")) >= 0; chunk = chunk.subarray(end + 1)) {
      pieces.push(chunk.subarray(0, end));
      reply();
    }
    if (chunk.length) pieces.push(chunk);
  });
  process.stdin.on("end", () => pieces.length && reply());
  process.stdout.on("error", () => process.exit(1));
}

// An app that imports this module may have a --jsonl of its own. ES2015 has no import.meta, so a stack names the file.
function isWhatNodeRuns() {
  const ownName = /([^/\\]+):\d+:\d+/.exec(new Error().stack)[1];
  return decodeURIComponent(ownName) === process.argv[1].split(/[/\\]/).pop();
}

function start(options) {
  const [known, slots] = /^(?:--slots[ =](\d+))?/.exec(options);
  try {
    if (known !== options) throw new Error("The only option after --jsonl is --slots N.");
    serve(keyboard.session({ slots: slots && Number(slots) }));
  } catch (error) {
    process.stderr.write(`${error.message}\n`);
    process.exitCode = 1;
  }
}

if (typeof process === "object" && process.argv && process.argv[2] === "--jsonl" && isWhatNodeRuns()) {
  start(process.argv.slice(3).join(" "));
}
