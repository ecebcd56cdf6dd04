// A keyboard for Keyman's engine on phones. It does what Keyman's compiler makes of keyman_templates/keys/source.kmn,
// but looks its rules up in tables. The calls are those of compiled keyboards, which every later engine keeps.

function makeKeyboard({ about, keys, joining, sentenceEnds, restingLayer }) {
  const engine = KeymanWeb;
  const LAYER = 33;
  const NEW_LAYER = 42;
  const START_OF_TEXT = { t: "n" };

  const follows = (target, context) => engine.KFCM(context.length, target, context);
  const isOn = (target, layer) => engine.KIFS(LAYER, layer, target);

  function rewrite(target, context, output) {
    const points = Array.from(context);
    if (points.length && !follows(target, points)) return false;
    engine.KDC(points.length, target);
    engine.KO(-1, target, output);
    return true;
  }

  function press(target, event) {
    for (const [key, modifiers, context, output] of keys) {
      if (!engine.KKM(event, modifiers, key) || !rewrite(target, context, output)) continue;
      const end = output.slice(-1);
      joining.some(([typed, joined]) => typed.endsWith(end) && rewrite(target, typed, joined));
      return 1;
    }
    return 0;
  }

  function chooseLayer(target) {
    const starts = [[START_OF_TEXT], ["\n"], ...Array.from(sentenceEnds, (end) => [end, " "])];
    const startsSentence = sentenceEnds && starts.some((context) => follows(target, context));
    engine.KSETS(LAYER, startsSentence ? "shift" : restingLayer, target);
    return 1;
  }

  // Shift lasts for one letter or one suggestion, and the page of signs until a space.
  function afterKey(target) {
    if (!engine.KIFS(NEW_LAYER, "", target)) return 1;
    const isOver = isOn(target, "default") || isOn(target, "shift") || (isOn(target, "numeric") && follows(target, [" "]));
    return isOver ? chooseLayer(target) : 1;
  }

  return Object.assign({ gs: press, gn: chooseLayer, gpk: afterKey }, about);
}
