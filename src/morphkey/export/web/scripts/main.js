// Start the page.

function start(page) {
  chooseLabels(page.labels);
  // A trial needs no name, but what is written after it is kept under one.
  page.name = page.name || "Typing trial";
  const makeKeyboard = (place = 0) => new morphkey.Keyboard(page.keyboards[place]);
  const keyboards = page.keyboards.map((_, place) => makeKeyboard(place));
  byId("page").hidden = false;
  const desk = new Desk(page);
  // The app's editor of keys sends each change, so that it can be tried at once.
  window.addEventListener("message", ({ source, origin, data }) => {
    const isFromHost = page.embedded && source === parent && origin === location.origin;
    if (isFromHost && data.morphkey === "keys") desk.keys.use(data.layout);
  });
  const write = (keyboard) => new Writing(desk, keyboard, makeKeyboard, page);

  // A sentence gets a new session that learns nothing, so that no sentence or person helps the next.
  function predictorMaker({ keyboard, words }) {
    if (words) {
      const list = keyboards[0].wordList(words.split(" "));
      return () => list;
    }
    return () => (keyboard === undefined ? null : keyboards[keyboard].session({ learning: false }));
  }

  if (page.trial) new Trial(desk, page.trial, page.trial.conditions.map(predictorMaker), () => write(keyboards[0]));
  else write(keyboards[0]);
  byId("loading").remove();
}

start(JSON.parse(byId("data").textContent));
