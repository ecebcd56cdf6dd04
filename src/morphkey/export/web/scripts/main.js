// Start the page.

function start(data) {
  const keyboards = data.keyboards.map((each) => new morphkey.Keyboard(each));
  byId("page").hidden = false;
  const desk = new Desk(data);
  byId("open-menu").addEventListener("click", () => byId("menu").showModal());
  byId("close-menu").addEventListener("click", () => byId("menu").close());

  function writeFreely() {
    byId("text").placeholder = "Write here";
    byId("text").removeAttribute("aria-describedby");
    new Writing(desk, keyboards[0], data.name);
  }

  // A sentence gets a new session that learns nothing, so that no sentence or person helps the next.
  function predictorMaker({ keyboard, words }) {
    if (words) {
      const list = keyboards[0].wordList(words.split(" "));
      return () => list;
    }
    return () => (keyboard === undefined ? null : keyboards[keyboard].session({ learning: false }));
  }

  if (data.trial) new Trial(desk, data.trial, data.trial.conditions.map(predictorMaker), writeFreely);
  else writeFreely();
  byId("loading").remove();
}

start(JSON.parse(byId("data").textContent));
