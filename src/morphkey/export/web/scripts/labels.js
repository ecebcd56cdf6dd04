// The page's own words. Python has read them from the files in labels/.

let labels;

/** Use the first of the browser's languages that there is a translation for, or else the first translation. */
function chooseLabels(translations) {
  const base = (tag) => tag.split("-")[0];
  const matches = navigator.languages.map((tag) => translations.find(({ language }) => base(language) === base(tag)));
  labels = matches.find(Boolean) || translations[0];
  document.documentElement.lang = labels.language;
  document.documentElement.dir = labels.direction;
  for (const each of document.querySelectorAll("[data-text]")) each.textContent = say(each.dataset.text);
  for (const each of document.querySelectorAll("[data-name]")) each.setAttribute("aria-label", say(each.dataset.name));
  for (const each of document.querySelectorAll("[data-hint]")) each.placeholder = say(each.dataset.hint);
  for (const each of document.querySelectorAll(".credit")) each.textContent = labels.credit;
}

/** A label with its {blanks} filled. A value called `count` chooses among the label's plural forms. */
function say(name, values = {}) {
  const { texts, language } = labels;
  const form = "count" in values && texts[`${name}.${pluralCategory(language, values.count)}`];
  // A word of the language may run the other way than the label around it.
  const filled = (blank, key) => (key === "word" ? `\u2068${values[key]}\u2069` : values[key]);
  return (form || texts[name]).replace(/\{(\w+)\}/g, filled);
}

function pluralCategory(language, count) {
  try {
    return new Intl.PluralRules([language, "en"]).select(count);
  } catch (unknownTag) {
    return count === 1 ? "one" : "other";
  }
}
