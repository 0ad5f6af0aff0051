// From asking for the page to the first paint of a 200-step workflow. The peer is the same list as
// a plain page, with no script, in the same browser.
import type { Page } from "@playwright/test";
import { sample } from "../src/model/samples.kit";
import { button, test } from "./fixtures";

const STEPS = 200;
const STEPS_A_SCREEN = 5;
const ROUNDS = 9;

function longWorkflow(picture: string) {
  // A button's picture and eight anchors, as a step that was learned has.
  const anchors = Array.from({ length: 8 }, (_, n) => ({
    text: `Libellé ${n}`,
    box: [-90, 20 * n, 60, 11],
    contrast: 200,
  }));
  const target = {
    kind: "control",
    text_height: 11,
    own: { ...anchors[0], text: "Valider" },
    anchors,
    picture,
  };
  const screenOf = (step: number) => String(Math.floor((step % STEPS) / STEPS_A_SCREEN));
  const edges = Array.from({ length: STEPS }, (_, n) => ({
    ...(n % 2
      ? sample().edges[1]
      : { ...sample().edges[4], action: "click", button: "left", times: 1, target }),
    id: String(n),
    from: screenOf(n),
    to: screenOf(n + 1),
  }));
  return {
    ...sample(),
    edges,
    nodes: [...new Set(edges.map(({ from }) => from))].map((id) => ({ id, name: `Écran ${id}` })),
  };
}

function painted(page: Page, selector: string): Promise<number> {
  return page.evaluate(async (wanted) => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(wanted));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  }, selector);
}

const median = (times: number[]) => Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1]);

test("a 200-step workflow opens", async ({ page, server, context }) => {
  await page.setContent("<button>Valider</button>");
  const picture = (await page.getByRole("button").screenshot()).toString("base64");
  await server.ask("/workflows/long/versions", { document: longWorkflow(picture), after: 0 });
  await server.open(page, "#/long/edit");
  const list = await page.getByRole("list", { name: "Steps" }).innerHTML();
  await context.route("**/plain", (route) =>
    route.fulfill({ contentType: "text/html", body: `<ol class=steps>${list}</ol>` }),
  );
  const times = { steps: [] as number[], graph: [] as number[], plain: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [kind, place] of [
      ["plain", "plain"],
      ["steps", "#/long/edit"],
    ] as const) {
      await page.goto(server.address + place, { waitUntil: "commit" });
      times[kind].push(await painted(page, `.steps li:nth-child(${STEPS})`));
    }
    const before = await button(page, "Graph").evaluate((element: HTMLElement) => {
      const now = performance.now();
      element.click();
      return now;
    });
    times.graph.push((await painted(page, ".react-flow__edge")) - before);
  }
  const [steps, graph, plain] = [times.steps, times.graph, times.plain].map(median);
  console.log(
    `Steps: ${steps} ms, ${(steps / plain).toFixed(1)} times a plain page's ${plain} ms. The graph: ${graph} ms more.`,
  );
});
