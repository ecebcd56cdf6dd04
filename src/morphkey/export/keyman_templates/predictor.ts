// Written by morphkey. Export the project again rather than editing this file.

// The compiler would rewrite this code for ES5, where loops over sets and maps silently do nothing. So it is kept as
// text, and runs exactly as it does in the package that morphkey writes itself.
const RUNTIME = `{{ runtime }}`;

function Predictor() {
  return eval(RUNTIME)({{ data }});
}
