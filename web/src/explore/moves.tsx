// Each option with its outcome, its nim-value and the replies that beat it.
import type { Move, Position, Value } from "../engine/protocol.ts";
import { Table } from "../parts/table.tsx";
import { listed } from "../words.ts";

interface Props {
  position: Position;
  values: Map<Move, Value> | undefined;
  linkTo: (line: Move[]) => string;
}

/** A move wins when it leaves a P-position. */
const VERDICTS = { P: "wins", N: "loses", unknown: "undecided" };

const MOST_REPLIES_SHOWN = 24;

function repliesOf({ outcome, winning, complete }: Value): string {
  if (outcome !== "N") return outcome === "P" ? "none" : "";
  if (winning.length === 0) return complete ? "having no move" : "one exists, but was not found";
  if (winning.length > MOST_REPLIES_SHOWN) return listed(winning, "and", MOST_REPLIES_SHOWN - 1);
  return winning.join(", ") + (complete ? "" : ", and perhaps more");
}

export function Moves({ position, values, linkTo }: Props) {
  const { options, toMove, finite, moreOptions } = position;
  return (
    <>
      <Table
        label="The moves"
        columns={["Move", `For ${toMove}`, "Leaves", "Nim-value", "Winning replies"]}
      >
        {options.map((move) => {
          const value = values?.get(move);
          return (
            <tr key={move} class={value?.outcome === "P" ? "highlight" : undefined}>
              <th scope="row">
                <a href={linkTo([move])} aria-label={`Go on with ${move}`}>
                  {move}
                </a>
              </th>
              <td>{value && VERDICTS[value.outcome]}</td>
              <td>{value?.outcome === "unknown" ? "?" : value?.outcome}</td>
              <td>{value?.nim}</td>
              <td>{value && repliesOf(value)}</td>
            </tr>
          );
        })}
      </Table>
      <p class="aside">
        {moreOptions &&
          `These are the first ${options.length} of ${finite ? "the" : "infinitely many"} moves. `}
        A position is P if the player to move loses, and N if that player wins. So a move wins when
        it leaves a P-position, whose nim-value is 0.
      </p>
    </>
  );
}
