import { expect, test } from "vitest";
import { columnsOfFile, columnsOfTyping, toCsv } from "./table";

const TYPED = [
  ["F1", "Espèces", ""],
  ["F2", "Espèces", ""],
];

test("a text varies if it differs, and a hidden one is not offered", () => {
  expect(columnsOfTyping(TYPED, String)).toEqual([
    { name: "1", cells: ["F1", "F2"], varies: true },
    { name: "2", cells: ["Espèces", "Espèces"], varies: false },
  ]);
});

test("the demonstrations' rows are found in a longer file, in their own order", () => {
  const rows = [
    ["F9", "Espèces"],
    ["f2", "Espèces"],
    ["F1", "Espèces"],
  ];
  expect(columnsOfFile(TYPED, ["facture", "mode"], rows)[0].cells).toEqual(["F1", "f2"]);
});

test("a file with a row for each is taken as it is, where nothing was typed", () => {
  expect(columnsOfFile([[], []], ["ipp"], [["1"], ["2"]])[0].cells).toEqual(["1", "2"]);
});

test("quotes and separators stay in their cell", () => {
  expect(toCsv([{ name: "a;b", cells: ['say "x"'] }])).toBe('"a;b"\n"say ""x"""\n');
});
