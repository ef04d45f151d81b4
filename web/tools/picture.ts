// Takes the README's picture of the built page.
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.ts";
import { PAGE, PICTURE } from "./paths.ts";

const browser = await launchChromium();
const page = await browser.newPage({
  viewport: { width: 1120, height: 720 },
  deviceScaleFactor: 1.5,
  reducedMotion: "reduce",
});
await page.goto(`${pathToFileURL(PAGE).href}#play?game=simplified&n=21&moves=7,12&against=fair`);
await page.getByRole("button", { name: "Hint" }).click();
await page.locator(".hint").waitFor();
await page.locator('.coin[data-number="9"]').hover();
const hint = await page.locator(".hint").boundingBox();
const height = Math.ceil((hint?.y ?? 0) + (hint?.height ?? 0)) + 20;
await page.screenshot({ path: PICTURE, fullPage: true, clip: { x: 0, y: 0, width: 1120, height } });
await browser.close();
