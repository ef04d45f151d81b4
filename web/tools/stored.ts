// Asks the program for what the screen Results shows.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import {
  SUBJECTS,
  type Claim,
  type Stored,
  type StoredTable,
  type Subject,
} from "../src/results/tables.ts";

/** The figures stop here, since the rows beyond are nearly all open. */
const MOST_ROWS_DRAWN = 99;

function run(program: string, words: string[]): string {
  return execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

function figuresOf(program: string, csv: string): StoredTable["figures"] {
  const folder = mkdtempSync(join(tmpdir(), "sylver-figures-"));
  try {
    const table = join(folder, "rows.csv");
    writeFileSync(table, csv.split("\n", MOST_ROWS_DRAWN + 1).join("\n"));
    run(program, ["report", table, "--figures", folder]);
    const read = (ending: string) => {
      const name = readdirSync(folder).find((file) => file.endsWith(ending));
      if (!name) throw new Error(`sylver report has drawn no figure *${ending}`);
      return readFileSync(join(folder, name), "utf8");
    };
    return { moves: read("-moves.svg"), nim: read("-nim.svg") };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function knownOf(program: string, { name, start, n }: Subject): StoredTable {
  const rows = ["--n", n];
  if (start.misere) rows.push("--misere");
  if (start.allowed) rows.push("--allowed", start.allowed);
  if (start.forbid) rows.push("--forbid", start.forbid);
  const command = ["known", start.game, ...rows];
  const table = { name, origin: ["sylver", ...command].join(" "), csv: run(program, command) };
  if (start.game === "classic") return { ...table, claims: [], figures: {} };
  const verdicts = run(program, ["conjecture", "--game", start.game, ...rows, "--json"]);
  const { claims } = JSON.parse(verdicts) as { claims: Claim[] };
  return { ...table, claims, figures: figuresOf(program, table.csv) };
}

export function storedResults(program: string, folder: string): Stored {
  const files = readdirSync(folder).filter((file) =>
    /^(campaign-\d+|classic-thirds)\.csv$/.test(file),
  );
  return {
    version: run(program, ["--version"]).split("\n")[0] ?? "",
    tables: [
      ...SUBJECTS.map((subject) => knownOf(program, subject)),
      ...files.map((file) => ({
        name: basename(file, ".csv"),
        origin: `results/${file}`,
        csv: readFileSync(join(folder, file), "utf8"),
        claims: [],
        figures: {},
      })),
    ],
  };
}
