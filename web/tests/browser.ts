// Opens the built page from file:// in headless Chromium, and runs the built program beside it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { csvParse } from "d3-dsv";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { launchChromium } from "../tools/chromium.ts";
import { PAGE, PROGRAM } from "../tools/paths.ts";

const browser = await launchChromium();
after(() => browser.close());

/** No test is timed. This only ends one that hangs. */
const PATIENCE_MS = 120_000;

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** Every such test also fails on a request, and on an error or a warning in the console. */
export function pageTest(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions & { file?: () => string } = {},
): void {
  test(name, async () => {
    const context = await browser.newContext({
      reducedMotion: "reduce",
      offline: true,
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const address = pathToFileURL(options.file?.() ?? PAGE).href;
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      if (!/^(blob|data):/.test(url) && !url.startsWith(address)) faults.push(url);
    });
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) faults.push(message.text());
    });
    try {
      const page = await context.newPage();
      await page.goto(address);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits until the page has acted on its address, and the engine has answered. */
export async function settle(page: Page): Promise<void> {
  await page.waitForFunction(() => {
    const main = document.querySelector("main");
    return main?.dataset.address === location.hash && !main.querySelector("[data-busy=true]");
  });
}

export async function open(page: Page, address: string): Promise<void> {
  await page.evaluate((hash) => (location.hash = hash), address);
  await settle(page);
}

export async function press(page: Page, target: Locator | string): Promise<void> {
  await (
    typeof target === "string" ? page.getByRole("button", { name: target, exact: true }) : target
  ).click();
  await settle(page);
}

export function coin(page: Page, number: number | string): Locator {
  return page.locator(`.coin[data-number="${number}"]`);
}

export async function textOf(page: Page, selector: string): Promise<string> {
  return (await page.locator(selector).first().innerText()).replaceAll(/\s+/g, " ");
}

export async function rowsOf(page: Page, label: string): Promise<string[][]> {
  const table = page.getByRole("region", { name: label });
  await table.waitFor();
  return table.evaluate((frame) =>
    [...frame.querySelectorAll<HTMLTableRowElement>("tbody tr")].map((row) =>
      [...row.cells].map((cell) => cell.textContent.replaceAll(/\s+/g, " ").trim()),
    ),
  );
}

/** Checks the labels, the roles and the contrast, and that nothing sticks out sideways. */
export async function checkAccess(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ resultTypes: ['violations'] })",
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`),
    [],
    page.url(),
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= (page.viewportSize()?.width ?? 0), `${page.url()} is ${width} pixels wide`);
}

export function sylver(words: string[]): string {
  const { stdout, stderr, status } = spawnSync(PROGRAM, words, { encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout;
}

export function tableOf(words: string[]): Record<string, string | undefined>[] {
  return csvParse(sylver(words));
}
