// Where each screen stands in the graph.
import dagre from "@dagrejs/dagre";
import type { Size } from "./workflow";

export interface Point {
  x: number;
  y: number;
}

/** Top left corners, from left to right along the links. */
export function layOut(sizes: Map<string, Size>, links: [string, string][]): Map<string, Point> {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 32, ranksep: 72, ranker: "tight-tree" });
  for (const [id, size] of sizes) graph.setNode(id, { ...size });
  for (const [from, to] of links) graph.setEdge(from, to, {});
  dagre.layout(graph);
  return new Map(
    [...sizes].map(([id, { width, height }]) => {
      const { x, y } = graph.node(id);
      return [id, { x: x - width / 2, y: y - height / 2 }];
    }),
  );
}
