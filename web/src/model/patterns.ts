// A pattern is text with {variable} holes; a backslash makes the next character plain.
import type { Step } from "./workflow";

const PIECE = /\\(.)|\{((?:\\.|[^\\|}])*)((?:\\.|[^\\}])*)\}/gsu;

const unescape = (text: string): string => text.replace(/\\(.)/gsu, "$1");
const escape = (text: string): string => text.replace(/[\\{}|]/g, "\\$&");

export function holeFor(name: string): string {
  return `{${escape(name)}}`;
}

export function holesIn(pattern: string): string[] {
  return [...pattern.matchAll(PIECE)].flatMap(([, , name]) =>
    name === undefined ? [] : [unescape(name)],
  );
}

/** As people read it: with no backslash, and no notation. */
export function readable(pattern: string): string {
  return pattern.replace(PIECE, (_, plain?: string, name?: string) =>
    name === undefined ? (plain ?? "") : `{${unescape(name)}}`,
  );
}

export function renameHoles(pattern: string, from: string, to: string): string {
  return pattern.replace(PIECE, (whole, _, name?: string, notations?: string) =>
    name !== undefined && unescape(name) === from ? `{${escape(to)}${notations}}` : whole,
  );
}

export function mapPatterns(step: Step, change: (pattern: string) => string): Step {
  const copy = structuredClone(step);
  const { text, target, destination, effect } = copy;
  for (const key of [text, ...(target?.keys ?? []), ...(destination?.keys ?? [])])
    if (key) key.pattern = change(key.pattern);
  if (copy.prompt) copy.prompt = change(copy.prompt);
  if (copy.checks) copy.checks = copy.checks.map(change);
  if (effect.shows) effect.shows = effect.shows.map(change);
  if (effect.looked_up) effect.looked_up = change(effect.looked_up);
  return copy;
}

/** Those whose values it needs. */
export function variablesOf(step: Step): string[] {
  const names = step.when === undefined ? [] : [step.when];
  mapPatterns(step, (pattern) => {
    names.push(...holesIn(pattern));
    return pattern;
  });
  return names;
}
