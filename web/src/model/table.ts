// The rows that the demonstrations entered, as a person confirms them.

export interface Column {
  name: string;
  varies: boolean;
  cells: string[];
}

/** One for each text that was typed, by its rank in each demonstration. A hidden text is blank. */
export function columnsOfTyping(typed: string[][], nameOf: (number: number) => string): Column[] {
  const count = Math.max(0, ...typed.map((texts) => texts.length));
  return Array.from({ length: count }, (_, rank) => {
    const cells = typed.map((texts) => texts[rank] ?? "");
    return { name: nameOf(rank + 1), cells, varies: cells.length === 1 || new Set(cells).size > 1 };
  }).filter(({ cells }) => cells.some(Boolean));
}

/** For each demonstration in turn, the file's rows that hold the most of what it typed. A file with
 * just one row for each is taken as it is. */
export function columnsOfFile(typed: string[][], names: string[], rows: string[][]): Column[] {
  const fold = (text: string): string => text.trim().toLowerCase();
  const found = typed.map((texts) => {
    const folded = texts.map(fold);
    const scores = rows.map(
      (row) => row.filter((cell) => cell && folded.includes(fold(cell))).length,
    );
    const best = Math.max(1, ...scores);
    return rows.filter((_, index) => scores[index] === best);
  });
  const isClear = found.every((some) => some.length === 1);
  const chosen =
    !isClear && rows.length === typed.length
      ? rows
      : found.flatMap((some) => (some.length ? some : [[]]));
  return names.map((name, index) => ({
    name,
    varies: true,
    cells: chosen.map((row) => row[index] ?? ""),
  }));
}

export function toCsv(columns: Pick<Column, "name" | "cells">[]): string {
  const line = (cells: string[]): string =>
    cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(";") + "\n";
  const rows = (columns[0]?.cells ?? []).map((_, row) =>
    columns.map(({ cells }) => cells[row] ?? ""),
  );
  return [columns.map(({ name }) => name), ...rows].map(line).join("");
}
