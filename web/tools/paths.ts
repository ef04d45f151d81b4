import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");

export const RESULTS = join(ROOT, "results");
export const PROGRAM = join(ROOT, "build/sylver");
export const ENGINE = join(ROOT, "build/web/engine");
export const PAGE = join(ROOT, "build/web/sylver.html");
export const PICTURE = join(ROOT, "docs/figures/page.png");
