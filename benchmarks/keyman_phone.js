// Stands in for the Android app around Keyman's engine, and for a finger on its keys and banner.

const BANNER_HEIGHT = 40;
const KEYS_HEIGHT = 240;
// A suggestion counts as seen if at least this much of it is on the screen.
const LEAST_SEEN = 0.75;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));
const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

// Notes which requests to the prediction worker are unanswered, so that the finger can wait for the banner.
const unanswered = new Set();
let workerErrors = 0;
window.Worker = class extends Worker {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => unanswered.delete(data.token));
  }

  postMessage(data) {
    if (data.token !== undefined) unanswered.add(data.token);
    super.postMessage(data);
  }
};

class Phone {
  static async start({ keyboardId, keyboardUrl, modelUrl }) {
    const phone = new Phone();
    Object.assign(keyman, { getOskHeight: () => KEYS_HEIGHT, getOskWidth: () => innerWidth });
    await keyman.init({ embeddingApp: "AndroidMobile", root: "./", oninserttext: () => {} });
    keyman.osk.bannerView.activeBannerHeight = BANNER_HEIGHT;
    const name = `Keyboard_${keyboardId}`;
    KeymanWeb.registerStub({ KI: name, KN: keyboardId, KLC: "qaa", KL: "Test", KF: keyboardUrl });
    await keyman.setActiveKeyboard(name, "qaa");
    keyman.core.languageProcessor.mayAutoCorrect = false;
    await keyman.addModel({ id: "test.qaa.model", languages: ["qaa"], path: modelUrl });
    keyman.refreshOskLayout();
    await phone.setText("");
    phone.keys = new Map(
      keyman.osk.vkbd.currentLayer.rows.flatMap((row) => row.keys).map((key) => [keyText(key), key]),
    );
    return phone;
  }

  get text() {
    return keyman.context.getText();
  }

  async setText(text) {
    keyman.context.setText(text);
    keyman.resetContext();
    await this.settle();
  }

  banner() {
    return keyman.osk.bannerView.banner.options
      .filter(({ suggestion }) => suggestion)
      .map(({ suggestion, div }) => {
        const box = div.getBoundingClientRect();
        return { suggestion, box, isSeen: box.left + LEAST_SEEN * box.width <= innerWidth };
      });
  }

  // What the text would become. The engine applies a suggestion to the text as it stood before the last key.
  resultOf({ transform, transformId = transform.id, appendedTransform }) {
    const before = keyman.core.languageProcessor.getPredictionState(Math.abs(transformId)).preInput.getText();
    const apply = (text, { deleteLeft, insert }) => [...text].slice(0, -deleteLeft || undefined).join("") + insert;
    return [transform, appendedTransform].filter(Boolean).reduce(apply, before);
  }

  take({ box }) {
    return this.touch(box.left + box.width / 4, centre(box)[1]);
  }

  // Where a touch lands that misses the middle of a key by so much of the distance between keys and between rows.
  aim(character, [across, down] = [0, 0]) {
    const [x, y] = centre(boxOf(this.keys.get(character)));
    const { rows } = keyman.osk.vkbd.currentLayer;
    return [x + (across * innerWidth) / rows[0].keys.length, y + (down * KEYS_HEIGHT) / rows.length];
  }

  characterAt(x, y) {
    const { rows } = keyman.osk.vkbd.currentLayer;
    const row = rows[Math.floor(((y - BANNER_HEIGHT) / KEYS_HEIGHT) * rows.length)];
    if (!row || x < 0 || x >= innerWidth) return undefined;
    const distances = row.keys.map(boxOf).map(({ left, right }) => Math.max(left - x, x - right));
    return keyText(row.keys[distances.indexOf(Math.min(...distances))]);
  }

  // A character without a key of its own is sent as a long press sends it: exactly, with no neighbours.
  press(character, miss) {
    if (this.keys.has(character)) return this.touch(...this.aim(character, miss));
    const event = keyman.osk.vkbd.keyEventFromSpec(this.keys.get(" ").spec);
    const code = character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
    keyman.osk.emit("keyevent", Object.assign(event, { kName: `U_${code}`, Lcode: 0 }));
    return this.settle();
  }

  // With `slideTo`, the finger stays down until that gives another place, and lifts there.
  async touch(x, y, slideTo) {
    const [target, identifier] = [document.elementFromPoint(x, y), (this.touches = (this.touches ?? 0) + 1)];
    const send = (type, [clientX, clientY]) => {
      const touch = new Touch({ identifier, target, clientX, clientY });
      const touches = type === "touchend" ? [] : [touch];
      target.dispatchEvent(new TouchEvent(type, { touches, changedTouches: [touch], bubbles: true, cancelable: true }));
      return nextTask();
    };
    await send("touchstart", [x, y]);
    const end = slideTo ? await slideTo() : [x, y];
    // Above the top row there is little room, and the engine takes a finger that has hardly moved to be at rest.
    for (const step of slideTo ? [[end[0] + 25, end[1]], end] : []) await send("touchmove", step);
    await send("touchend", end);
    await this.settle();
  }

  // A prediction that fails inside the worker is never answered.
  async settle() {
    const deadline = performance.now() + 2000;
    for (let quiet = 0; quiet < 2 && performance.now() < deadline; quiet = unanswered.size ? 0 : quiet + 1) {
      await nextTask();
    }
    workerErrors += unanswered.size;
    unanswered.clear();
  }
}

const keyText = ({ spec }) => ({ K_SPACE: " ", K_BKSP: "\b" })[spec.id] ?? spec.text;
const boxOf = ({ btn }) => btn.getBoundingClientRect();
