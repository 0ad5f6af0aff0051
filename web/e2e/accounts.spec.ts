import { expect, type Page } from "@playwright/test";
import { sample } from "../src/model/samples.kit";
import { button, inspect, test } from "./fixtures";

const PASSWORD = "a long enough password";

async function typeNewPassword(page: Page, password: string) {
  await page.getByLabel("New password").fill(password);
  await page.getByLabel("The same again").fill(password);
  await page.keyboard.press("Enter");
}

async function signIn(page: Page, name: string, password: string) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
}

test("accounts are made, and each role is offered only what it may do", async ({
  page,
  server,
}) => {
  const refused: string[] = [];
  page.on("response", (answer) => answer.status() === 403 && refused.push(answer.url()));
  await server.ask("/workflows/invoices/versions", { document: sample(), after: 0 });
  await server.open(page, "#//accounts");
  for (const name of ["head", "desk"]) {
    await page.getByLabel("Name", { exact: true }).fill(name);
    await typeNewPassword(page, PASSWORD);
    await expect(page.getByRole("rowheader", { name })).toBeVisible();
  }
  await expect(button(page, "Remove head")).toBeDisabled();
  await page.getByLabel("Name of a new token").fill("prometheus");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/^rpav_/)).toBeVisible();
  await inspect(page, "accounts");

  await page.evaluate(() => localStorage.removeItem("rpav-token"));
  await page.goto(`${server.address}?#/invoices/edit`);
  await signIn(page, "desk", "a wrong password");
  await expect(page.getByRole("alert")).toContainText("is wrong");
  await page.screenshot({ path: test.info().outputPath("sign-in.png") });
  await signIn(page, "Desk", PASSWORD);
  const tabs = page.getByRole("navigation", { name: "This workflow" }).getByRole("link");
  await expect(tabs).toHaveText(["Run", "Review"]);
  await expect(button(page, "Deploy version 1")).toBeHidden();
  await expect(page.getByRole("link", { name: "Accounts" })).toBeHidden();

  await button(page, "My password").click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.screenshot({ path: test.info().outputPath("password.png") });
  await typeNewPassword(page, `${PASSWORD} again`);
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByText("desk · Operator")).toBeVisible();

  await server.ask("/accounts/desk", { role: "viewer" });
  await signIn(page, "desk", `${PASSWORD} again`);
  await expect(tabs).toHaveText(["Review"]);
  await page.getByLabel("Language").selectOption("Français");
  await page.screenshot({ path: test.info().outputPath("viewer.png") });
  await button(page, "Se déconnecter").click();
  await expect(page.getByRole("heading", { name: "Connexion" })).toBeVisible();
  expect(refused).toEqual([]);
});
