// Puts the script, the styles, the fonts, the engine and the stored results into one HTML file.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync, type BuildOptions } from "esbuild";
import type { Stored } from "../src/results/tables.ts";

const WEB = join(import.meta.dirname, "..");

/** The licences of these ask that their notices go with every copy. */
const BUNDLED = ["preact", "d3-dsv", "@fontsource/stix-two-text"];

/** Gives the script, and then the styles if there are any. */
function bundle(entry: string, options: BuildOptions): string[] {
  const { outputFiles = [] } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    outdir: "unwritten",
    write: false,
    ...options,
  });
  return outputFiles.map((file) => file.text);
}

function packed(id: string, bytes: Buffer | string): string {
  const text = gzipSync(bytes, { level: 9 }).toString("base64");
  return `<script type="application/gzip" id="${id}">${text}</script>`;
}

function notices(): string {
  const texts = BUNDLED.map(
    (name) => `${name}\n${readFileSync(join(WEB, "node_modules", name, "LICENSE"), "utf8")}`,
  );
  return texts.join("\n").replaceAll(/-{2,}/g, "-");
}

/** The folder has what Emscripten has built. */
export function pageOf(engine: string, stored: Stored): string {
  const [worker] = bundle("src/engine/worker.ts", {
    alias: { "emscripten-engine": join(engine, "engine.cjs") },
  });
  const [script = "", styles = ""] = bundle("src/main.tsx", {
    define: { WORKER_SOURCE: JSON.stringify(worker) },
    loader: { ".woff2": "dataurl" },
  });
  // The browser itself then refuses any request, and any script but this one.
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<title>Sylver Coinage</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
<body>
<noscript>This page plays and solves Sylver Coinage in your browser, so it needs JavaScript.</noscript>
${packed("engine", readFileSync(join(engine, "engine.wasm")))}
${packed("stored", JSON.stringify(stored))}
<script>${script}</script>
<!--
${notices()}
-->
</html>
`;
}
