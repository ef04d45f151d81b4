// What Results shows. tools/stored.ts asks the program for it when the page is built.

export interface Subject {
  name: string;
  label: string;
  /** These are the fields of the address at which its rows open. */
  start: { game: string; misere?: string; allowed?: string; forbid?: string };
  /** This is the range that is asked of `sylver known`. */
  n: string;
}

const simplified = { game: "simplified" };

export const SUBJECTS: Subject[] = [
  { name: "simplified", label: "Simplified", start: simplified, n: "2..200" },
  { name: "classic", label: "Conway’s game", start: { game: "classic" }, n: "2..40" },
  { name: "knockout", label: "Knock Out", start: { game: "knockout" }, n: "2..100" },
  {
    name: "knockout-strict",
    label: "Strict Knock Out",
    start: { game: "knockout-strict" },
    n: "2..82",
  },
  { name: "misere", label: "Misère", start: { ...simplified, misere: "1" }, n: "2..70" },
  { name: "from-3", label: "From 3", start: { ...simplified, allowed: "3..n" }, n: "2..70" },
  { name: "from-4", label: "From 4", start: { ...simplified, allowed: "4..n" }, n: "2..70" },
  {
    name: "forbid-two",
    label: "Two forbidden",
    start: { ...simplified, forbid: "n-1,n" },
    n: "2..70",
  },
];

/** This is one claim of `sylver conjecture --json`. */
export interface Claim {
  title: string;
  claim: string;
  verdict: "holds" | "false" | "untested";
  holds_up_to: number | null;
  first_counterexample: number | null;
  theorem?: string;
}

export interface StoredTable {
  /** It has the name of a subject, or of a file of results/. */
  name: string;
  /** This is the command or the file that gave it. */
  origin: string;
  csv: string;
  claims: Claim[];
  figures: { moves?: string; nim?: string };
}

export interface Stored {
  version: string;
  tables: StoredTable[];
}
