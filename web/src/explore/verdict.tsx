// Who wins the position, in one sentence.
import type { ComponentChildren } from "preact";
import type { Move, Position, Value } from "../engine/protocol.ts";
import { byValue, ending, listed, other, sentence } from "../words.ts";
import { ROOT } from "./appraisal.ts";

interface Props {
  position: Position;
  values: Map<Move, Value> | undefined;
  isRunning: boolean;
}

function Card({ letter, children }: { letter: string; children: ComponentChildren }) {
  return (
    <div class="verdict" role="status">
      <span class={`letter outcome-${letter}`}>{letter}</span>
      <div>{children}</div>
    </div>
  );
}

export function Verdict({ position, values, isRunning }: Props) {
  const { toMove, end } = position;
  if (end) {
    return (
      <Card letter={end.plight === "" ? "–" : end.winner === toMove ? "N" : "P"}>
        <p class="status">
          {sentence(ending(position))} {end.winner} wins.
        </p>
      </Card>
    );
  }
  const root = values?.get(ROOT);
  // An option may have been solved although the position itself ran out of time.
  const shown = position.options.filter((move) => values?.get(move)?.outcome === "P");
  const winning = [...new Set([...shown, ...(root?.winning ?? [])])].sort(byValue);
  const outcome = winning.length > 0 ? "N" : (root?.outcome ?? "unknown");
  if (outcome === "unknown") {
    return (
      <Card letter="?">
        <p class="status">
          {isRunning ? "Solving…" : `${toMove} is to move. The page has not decided who wins.`}
        </p>
        {root?.reason && <p class="aside">{sentence(root.reason)}</p>}
      </Card>
    );
  }
  const isAll = root?.complete === true;
  const how = winning.length > 0 ? ` by playing ${listed(winning, "or")}` : "";
  return (
    <Card letter={outcome}>
      <p class="status">
        {outcome === "P"
          ? `${toMove} is to move, and ${other(toMove)} wins.`
          : `${toMove} is to move, and wins${how}.`}
      </p>
      <p class="aside">
        {outcome === "P"
          ? "Every move loses. "
          : isAll
            ? "No other move wins. "
            : "Other moves may win too. "}
        {root && root.nim !== null && `The nim-value is ${root.nim}. `}
        {root?.outcome === outcome && sentence(root.reason || `found by ${root.method}`)}
      </p>
    </Card>
  );
}
