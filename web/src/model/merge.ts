// Two people have changed the same version: each change that only one of them made is kept.
import { removeStep } from "./edits";
import type { Workflow } from "./workflow";

export type Side = "mine" | "theirs";

export interface Merge {
  workflow: Workflow;
  /** Steps' ids, or names of the document's members; there the preferred side has won. */
  conflicts: string[];
}

type Sides<T> = { base: T } & Record<Side, T>;

function canonical(value: unknown): string | undefined {
  return JSON.stringify(value, (_, part: unknown) =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

export function areSame(a: unknown, b: unknown): boolean {
  return a === b || canonical(a) === canonical(b);
}

function each<T, U>(sides: Sides<T>, part: (side: T) => U): Sides<U> {
  return { base: part(sides.base), mine: part(sides.mine), theirs: part(sides.theirs) };
}

class Merger {
  readonly conflicts = new Set<string>();

  constructor(private readonly preferred: Side) {}

  value<T>(sides: Sides<T>, place: string): T {
    if (areSame(sides.mine, sides.base)) return sides.theirs;
    if (areSame(sides.theirs, sides.base) || areSame(sides.mine, sides.theirs)) return sides.mine;
    this.conflicts.add(place);
    return sides[this.preferred];
  }

  /** Items are merged whole: half of one person's step with half of another's was seen by nobody. */
  list<T>(sides: Sides<T[]>, keyOf: (item: T) => string, name: string): T[] {
    const items = each(sides, (list) => new Map(list.map((item) => [keyOf(item), item])));
    const keys = each(items, (map) => [...map.keys()]);
    const isCommon = (key: string): boolean => Object.values(items).every((map) => map.has(key));
    const order = [
      ...this.value(
        each(keys, (all) => all.filter(isCommon)),
        name,
      ),
    ];
    for (const side of [keys.theirs, keys.mine])
      side.forEach((key, index) => {
        if (!order.includes(key)) order.splice(order.indexOf(side[index - 1] ?? "") + 1, 0, key);
      });
    return order.flatMap(
      (key) =>
        this.value(
          each(items, (map) => map.get(key)),
          key,
        ) ?? [],
    );
  }
}

/** Both have added a step of one kind at one place, which is likely the same missing step. */
function findTwinSteps(sides: Sides<Workflow>): Record<Side, string>[] {
  const known = new Set(sides.base.edges.map(({ id }) => id));
  const added = each(sides, ({ edges }) =>
    edges.flatMap(({ id, action }, index) => {
      const after = edges.slice(0, index).findLast((step) => known.has(step.id))?.id;
      return known.has(id) ? [] : [{ id, place: `${action} ${after}` }];
    }),
  );
  return added.mine.flatMap((mine) =>
    added.theirs
      .filter(({ id, place }) => place === mine.place && id !== mine.id)
      .map(({ id }) => ({ mine: mine.id, theirs: id })),
  );
}

/** For a version that was not edited from the base, as after a rollback: one side is taken whole. */
export function choose(mine: Workflow, theirs: Workflow, preferred: Side): Merge {
  return {
    workflow: { mine, theirs }[preferred],
    conflicts: areSame(mine, theirs) ? [] : ["edges"],
  };
}

export function merge(base: Workflow, mine: Workflow, theirs: Workflow, preferred: Side): Merge {
  const sides = { base, mine, theirs };
  // A new build gives every step a new id; steps of both would then do the task twice.
  const isRebuilt = (side: Workflow): boolean =>
    !side.edges.some(({ id }) => base.edges.some((step) => step.id === id));
  if (isRebuilt(mine) || isRebuilt(theirs)) return choose(mine, theirs, preferred);

  const twins = findTwinSteps(sides);
  const dropped = twins.map((twin) => twin[preferred === "mine" ? "theirs" : "mine"]);
  const merger = new Merger(preferred);
  const { edges, variables, nodes, ...others } = { ...base, ...mine, ...theirs };
  const members = (Object.keys(others) as (keyof Workflow)[]).map((name) => [
    name,
    merger.value(
      each(sides, (side) => side[name]),
      name,
    ),
  ]);
  const workflow: Workflow = {
    ...Object.fromEntries(members),
    edges: merger.list(
      each(sides, (side) => side.edges),
      ({ id }) => id,
      "edges",
    ),
    nodes: merger.list(
      each(sides, (side) => side.nodes),
      ({ id }) => id,
      "nodes",
    ),
    variables: merger.list(
      each(sides, (side) => side.variables),
      ({ name }) => name,
      "variables",
    ),
  };
  return {
    workflow: dropped.reduce(removeStep, workflow),
    conflicts: [...new Set([...merger.conflicts, ...twins.flatMap(Object.values)])],
  };
}
