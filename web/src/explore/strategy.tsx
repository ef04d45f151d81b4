// The winner's strategy as a table of pairs, from a certificate that the engine has checked.
import { Failure } from "../engine/client.ts";
import type { Place, Player, Reply, Strategy } from "../engine/protocol.ts";
import { useWork } from "../engine/work.ts";
import { WorkNotice } from "../parts/notices.tsx";
import { Table } from "../parts/table.tsx";
import { other } from "../words.ts";

function Pair({ move, reply, next, paired }: Reply) {
  if (reply === null) return <li>{move} leaves no move</li>;
  return (
    <li>
      {paired ? `(${move}, ${reply})` : `${reply} answers ${move}`}
      <span class="next"> → {next}</span>
    </li>
  );
}

function Pairs({ strategy, toMove }: { strategy: Strategy; toMove: Player }) {
  const { opening, endsBy2And3, positions } = strategy;
  const winner = opening ? toMove : other(toMove);
  const rows = endsBy2And3 ? positions.slice(0, -1) : positions;
  return (
    <>
      <p>
        {opening ? `${winner} plays ${opening}, which leaves position 1.` : "This is position 1."}{" "}
        In each position {other(winner)} is to move, and {winner} answers either number of a pair
        with its mate. The arrow gives the position that this leaves.
        {endsBy2And3 && " The numbers 2 and 3 are always a pair, and playing both ends the game."}
      </p>
      <Table
        label="The strategy"
        columns={["Position", endsBy2And3 ? "In play, besides 2 and 3" : "In play", "Pairs"]}
      >
        {rows.map((all, index) => {
          const replies = all.filter(({ move }) => !endsBy2And3 || !["2", "3"].includes(move));
          const firsts = replies.filter(
            ({ move, reply, paired }) => !paired || Number(move) < Number(reply),
          );
          return (
            <tr key={index}>
              <th scope="row">{index + 1}</th>
              <td>{replies.map(({ move }) => move).join(", ") || "none"}</td>
              <td>
                <ul class="pairs">
                  {firsts.map((reply) => (
                    <Pair key={reply.move} {...reply} />
                  ))}
                </ul>
              </td>
            </tr>
          );
        })}
      </Table>
      <p class="aside">
        The engine’s checker, which shares no code with its solvers, has verified this table.
      </p>
    </>
  );
}

export function StrategyTable({ place, toMove }: { place: Place; toMove: Player }) {
  const strategy = useWork<Strategy>(place, async (job) => {
    try {
      return await job.ask("strategy", place, {});
    } catch (error) {
      if (!(error instanceof Failure) || error.kind === "fault") throw error;
      // What follows a semicolon is advice about the program's options.
      const cause = error.message.replace(/;.*/, "");
      throw new Failure("bad-input", `there is no table of pairs here: ${cause}`);
    }
  });
  return (
    <div data-busy={strategy.status === "running"}>
      <WorkNotice work={strategy} label="Looking for a strategy">
        A position further on may have one.
      </WorkNotice>
      {strategy.value && <Pairs strategy={strategy.value} toMove={toMove} />}
    </div>
  );
}
