import { expect, type Page, type Route } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { sample } from "../src/model/samples.kit";
import { button, goTo, inspect, PROGRAM, test, TOKEN, type Server } from "./fixtures";

const steps = (page: Page) => page.getByRole("list", { name: "Steps" }).getByRole("button");

async function openEditor(page: Page, server: Server, document = sample()) {
  await server.ask("/workflows/invoices/versions", { document, after: 0 });
  await server.open(page, "#/invoices/edit");
  await expect(steps(page)).toHaveCount(document.edges.length);
}

async function enter(page: Page, label: string, text: string) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).blur();
}

async function setKey(page: Page, step: number, chord: string) {
  await steps(page)
    .nth(step - 1)
    .click();
  await enter(page, "Key, such as", chord);
}

async function save(page: Page, version: number) {
  await button(page, "Save").click();
  await expect(page.getByText(`Version ${version} is a draft`)).toBeVisible();
}

const stored = async (server: Server, version: number) =>
  (await server.ask(`/workflows/invoices/versions/${version}`)).document;

test("a page without the token shows nothing, and asks for it", async ({ page, server }) => {
  await server.ask("/workflows/invoices/versions", { document: sample(), after: 0 });
  await page.goto(server.address);
  await inspect(page, "sign-in");
  await page.getByLabel("Token", { exact: true }).fill(TOKEN);
  await expect(page.getByText("invoices")).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: "invoices" })).toBeVisible();
});

test("steps are added, moved, branched, looped and deleted, and each edit can be undone", async ({
  page,
  server,
}) => {
  await openEditor(page, server);
  await steps(page).nth(3).click();
  await button(page, "Key").click();
  await expect(steps(page).nth(4)).toContainText("Give its key.");
  await expect(button(page, "Save")).toBeDisabled();
  await enter(page, "Key, such as", "F2");
  await button(page, "A branch").click();
  await enter(page, "With one of these values", "0048213");
  await button(page, "Part of the loop").click();
  await expect(steps(page).nth(4)).toContainText("groups the lines of a row");
  await inspect(page, "problem");

  await button(page, /^Variables/).click();
  await page.getByLabel("For the loop").selectOption("ipp");
  await enter(page, "Name of amount", "montant");
  await page.getByLabel("ipp tells rows apart").check();
  await inspect(page, "variables");
  await button(page, "Errors").click();
  await button(page, "Add an error").click();
  await enter(page, "Texts that tell it", "Dossier clos");
  await inspect(page, "errors");

  await button(page, "Steps").click();
  await steps(page).nth(4).focus();
  await page.keyboard.press("Alt+ArrowUp");
  await page.keyboard.press("ArrowUp");
  await button(page, "Delete").click();
  await expect(steps(page)).toHaveCount(5);
  await page.keyboard.press("Control+z");
  await expect(steps(page)).toHaveCount(6);
  await button(page, "Redo").click();
  await steps(page).nth(2).dragTo(steps(page).nth(1));
  await save(page, 2);

  const document = await stored(server, 2);
  expect(document.edges.map(({ says }) => says)).toEqual([
    "Press Ctrl+N",
    'Press F2, if {ipp} is "0048213", for each sub-row',
    "Type {ipp}",
    'Type "{montant as 0,00} €"',
    "Press Enter",
  ]);
  expect(document).toMatchObject({
    row_key: "ipp",
    business_key: ["ipp"],
    errors: [{ landmarks: ["Dossier clos"] }],
  });

  await button(page, "Versions").click();
  await expect(page.getByRole("region", { name: "Difference" })).toContainText(
    /Removed.*Press Tab/,
  );
  await inspect(page, "versions");
  await button(page, "Edit from it").click();
  await save(page, 3);
  expect(await stored(server, 3)).toEqual(await stored(server, 1));
});

test("two people who save at once lose nothing", async ({ page, server, context }) => {
  await openEditor(page, server);
  const other = await context.newPage();
  await server.open(other, "#/invoices/edit");
  await setKey(page, 1, "F3");
  await setKey(other, 3, "F4");
  await save(other, 2);
  await button(page, "Save").click();
  await expect(page.getByText("Somebody saved meanwhile")).toBeVisible();
  await save(page, 3);
  expect((await stored(server, 3)).edges).toMatchObject([
    { chord: "F3" },
    {},
    { chord: "F4" },
    {},
    {},
  ]);

  await setKey(other, 1, "F5");
  await setKey(other, 5, "F10");
  await button(other, "Save").click();
  await expect(other.getByRole("dialog")).toContainText(/Press F5.*Press F3/);
  await inspect(other, "conflict");
  await button(other, "Keep theirs").click();
  await save(other, 4);
  expect((await stored(server, 4)).edges).toMatchObject([
    { chord: "F3" },
    {},
    { chord: "F4" },
    {},
    { chord: "F10" },
  ]);
});

test("markup from a screen stays text, in French too", async ({ page, server }) => {
  const markup = '<img src=x onerror="document.title=1">';
  const document = sample();
  document.nodes[1].name = markup;
  document.edges[1].field_label = markup;
  document.noise = [{ demonstration: 1, gesture: 2, at_ms: 5, reason: "stray" }];
  await openEditor(page, server, document);
  await page.getByLabel("Language").selectOption("Français");
  await expect(button(page, `2 Saisir {ipp} dans « ${markup} »`)).toBeVisible();
  await button(page, "Graphe").click();
  await page.locator(".screen-card").getByRole("button", { name: /^2\./ }).click();
  await expect(page.getByRole("heading", { name: /^2\. Saisir/ })).toContainText(markup);
  await inspect(page, "graphe");
  await button(page, "Bruit").click();
  await inspect(page, "bruit");
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  await expect(page.locator("main img[src=x]")).toHaveCount(0);
});

test("a draft is not merged with a version that was made without it", async ({ page, server }) => {
  const checked = sample();
  checked.edges[2].checks = ["{ipp}"];
  await openEditor(page, server, checked);
  await setKey(page, 1, "F3");
  writeFileSync(`${server.folder}/other.json`, JSON.stringify(sample()));
  execFileSync(PROGRAM, ["import", "invoices", `${server.folder}/other.json`], {
    env: { RPAV_HOME: `${server.folder}/data` },
    stdio: "ignore",
  });
  await button(page, "Save").click();
  await button(page, "Keep mine").click();
  await expect(page.getByText("was not made from draft 1")).toBeVisible();
  await save(page, 3);
  expect((await stored(server, 3)).edges[2].checks).toEqual(["{ipp}"]);
});

test("what could double a row is asked about first", async ({ page, server }) => {
  await openEditor(page, server);
  await steps(page).last().click();
  await page.getByLabel("It may save").click();
  await expect(page.getByRole("dialog")).toContainText("records will be doubled");
  await button(page, "Cancel").click();
  await expect(page.getByLabel("It may save")).toBeChecked();
  await goTo(page, "Test");
  await expect(button(page, "Start the test")).toBeEnabled();
  await button(page, "Step by step").click();
  await expect(button(page, "Start the test")).toBeDisabled();

  const asked = new Promise<Route>((resolve) => void page.route("**/api/sheets/*", resolve));
  const file = { name: "rows.csv", mimeType: "text/csv", buffer: Buffer.from("ipp;amount\n1;2\n") };
  await page.getByLabel("Drop a spreadsheet").setInputFiles(file);
  const preview = await asked;
  await expect(button(page, "Start the test")).toBeDisabled();
  await preview.continue();
  await expect(button(page, "Start the test")).toBeEnabled();
});
