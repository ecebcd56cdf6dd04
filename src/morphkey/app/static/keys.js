// On the Keys screen, a key that is dragged onto another changes places with it.
"use strict";

const KEY_TYPE = "application/x-morphkey-key";
const keyAt = ({ target }) => target.closest?.("#board [draggable]");

document.addEventListener("dragstart", (event) => keyAt(event) && event.dataTransfer.setData(KEY_TYPE, keyAt(event).value));

document.addEventListener("dragover", (event) => {
  if (keyAt(event) && event.dataTransfer.types.includes(KEY_TYPE)) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  const letter = event.dataTransfer.getData(KEY_TYPE);
  if (!letter || !keyAt(event)) return;
  event.preventDefault();
  load(new URLSearchParams({ do: "swap_keys", letter, other: keyAt(event).value }));
});
