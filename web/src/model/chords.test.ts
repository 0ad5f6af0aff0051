import { expect, test } from "vitest";
import { chordOf } from "./chords";

test.each([
  [{ key: "Enter" }, "Return"],
  [{ key: "Tab", shiftKey: true }, "shift+Tab"],
  [{ key: "S", ctrlKey: true, shiftKey: true }, "ctrl+shift+s"],
  [{ key: "é" }, undefined],
  [{ key: "€", ctrlKey: true, altKey: true }, undefined],
  [{ key: "Dead" }, undefined],
  [{ key: "Control", ctrlKey: true }, undefined],
])("%j is %s", (stroke, chord) => {
  expect(chordOf({ ctrlKey: false, altKey: false, shiftKey: false, ...stroke })).toBe(chord);
});
