// A person who works in the demo's application through the live picture.
import { expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Server } from "./fixtures";

type Point = [x: number, y: number];

const SCREEN_WIDTH = 1280;
const MAIN_TITLE: Point = [200, 60];
const FORM_TITLE: Point = [330, 166];
const LIT_LINE: Point = [700, 351];
export const PLACES = {
  income: [639, 111],
  desks: [640, 355],
  thirdDesk: [506, 381],
  comment: [640, 495],
  ok: [778, 560],
  cancel: [864, 560],
} satisfies Record<string, Point>;

export async function pointOn(picture: Locator, [x, y]: Point): Promise<Point> {
  await picture.scrollIntoViewIfNeeded();
  const box = (await picture.boundingBox())!;
  const scale = box.width / SCREEN_WIDTH;
  return [box.x + x * scale, box.y + y * scale];
}

export class Visitor {
  private readonly picture: Locator;

  constructor(
    private readonly page: Page,
    within: Page | Locator = page,
  ) {
    this.picture = within.getByAltText("The screen, live");
  }

  /** The window that has the keyboard has a blue title bar, as a list has a blue line. */
  async seeBlue([x, y]: Point): Promise<void> {
    const blueness = () =>
      this.picture.evaluate(
        async (image: HTMLImageElement, [x, y]) => {
          const context = new OffscreenCanvas(1, 1).getContext("2d")!;
          context.drawImage(image, -x, -y);
          const [red, , blue] = context.getImageData(0, 0, 1, 1).data;
          return blue - red;
        },
        [x, y],
      );
    await expect.poll(blueness, { intervals: [100] }).toBeGreaterThan(40);
    await this.lookUp();
  }

  seeApplication = () => this.seeBlue(MAIN_TITLE);
  seeForm = () => this.seeBlue(FORM_TITLE);

  /** A person's pace, which the recorder learns from; nothing is awaited by it. */
  private lookUp = () => this.page.waitForTimeout(600);

  async click(point: Point): Promise<void> {
    await this.page.mouse.move(...(await pointOn(this.picture, point)));
    await this.lookUp();
    await this.page.mouse.down();
    await this.page.mouse.up();
    await this.lookUp();
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text, { delay: 70 });
    await this.lookUp();
  }

  async press(chord: string): Promise<void> {
    await this.page.keyboard.press(chord);
    await this.lookUp();
  }

  async enterFirstPayment(): Promise<void> {
    await this.click(PLACES.income);
    await this.seeForm();
    await this.type("F25-10412");
    await this.press("Tab");
    await this.type("48,50");
    await this.click(PLACES.desks);
    await this.seeBlue(LIT_LINE);
    await this.click(PLACES.thirdDesk);
    await this.type("Hélène Vasseur");
    await this.click(PLACES.comment);
    await this.type("Carte bancaire");
    await this.click(PLACES.ok);
    await this.seeApplication();
    await this.press("Control+s");
  }
}

/** From the application's own file: "invoice;amount;desk;patient;comment". */
export function savedPayments({ folder }: Server): string[] {
  const book = readFileSync(`${folder}/home/Recettes.eqz`, "utf8");
  const elements = (name: string) =>
    [...book.matchAll(new RegExp(`<${name} .*`, "g"))].map(([element]) =>
      Object.fromEntries(
        [...element.matchAll(/(\w+)="(.*?)"/g)].map(([, key, value]) => [key, value]),
      ),
    );
  const desk = (id: string) => elements("account").find((account) => account.id === id)?.name;
  return elements("transaction")
    .map((each) =>
      [
        each.description,
        Number(each.income).toFixed(2),
        desk(each.to),
        each.payer,
        each.comment,
      ].join(";"),
    )
    .sort();
}
