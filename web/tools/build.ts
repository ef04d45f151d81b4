// Writes the page, and prints its path.
import { writeFileSync } from "node:fs";
import { pageOf } from "./page.ts";
import { ENGINE, PAGE, PROGRAM, RESULTS } from "./paths.ts";
import { storedResults } from "./stored.ts";

writeFileSync(PAGE, pageOf(ENGINE, storedResults(PROGRAM, RESULTS)));
console.log(PAGE);
