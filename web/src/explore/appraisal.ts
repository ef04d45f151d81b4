// Solves a position and its options in stages, so that the outcomes show before the nim-values.
import { Failure } from "../engine/client.ts";
import type { Move, Place, Value } from "../engine/protocol.ts";
import type { Job } from "../engine/work.ts";

/** This is the key of the position itself, beside those of its options. */
export const ROOT = "";

export interface Appraisal {
  values: Map<Move, Value>;
  stage: "outcomes" | "nim-values";
  /** This share of the stage is done, if the stage has parts. */
  share?: number | undefined;
}

export interface Effort {
  /** Each position of Conway's game gets this long. */
  seconds: number;
  /** Without this, nim-values are found only if the position is finite and its outcomes came quickly. */
  insistsOnNim: boolean;
}

const MS_COUNTED_QUICK = 1000;
const SECONDS_TO_GLANCE = 3;

export async function appraise(
  job: Job<Appraisal>,
  place: Place,
  { seconds, insistsOnNim }: Effort,
): Promise<Appraisal> {
  const position = await job.ask("position", place, {});
  const all = [ROOT, ...position.options];
  const batches = position.together ? [all] : all.map((option) => [option]);
  const values = new Map<Move, Value>();

  const run = async (stage: Appraisal["stage"]) => {
    for (const [done, options] of batches.entries()) {
      const share = position.together ? undefined : done / batches.length;
      job.publish({ values, stage, share });
      const nim = stage === "nim-values";
      const found = await job.ask("appraise", place, { options, nim, seconds });
      found.forEach((value, i) => {
        const option = options[i] ?? ROOT;
        // A second stage that runs out of time may know less than the first.
        if (!values.has(option) || value.nim !== null) values.set(option, value);
      });
    }
  };

  const started = performance.now();
  try {
    await run("outcomes");
  } catch (error) {
    if (error instanceof Failure && error.kind === "too-large") {
      // A small move may win, and the game after it is small.
      const found = await job.ask("glance", place, { seconds: SECONDS_TO_GLANCE });
      if (found.outcome !== "unknown") values.set(ROOT, found);
      job.publish({ values, stage: "outcomes" });
    }
    throw error;
  }
  const wasQuick = performance.now() - started < MS_COUNTED_QUICK;
  if (!insistsOnNim && !(wasQuick && position.finite)) return { values, stage: "outcomes" };
  await run("nim-values");
  return { values, stage: "nim-values" };
}
