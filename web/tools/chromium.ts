import { execFileSync } from "node:child_process";
import { chromium, type Browser } from "playwright-core";

/** Starts the program that CHROMIUM names, or else the chromium on the PATH, without a window. */
export function launchChromium(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
