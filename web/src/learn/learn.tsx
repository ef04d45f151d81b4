// The first screen: the rules, a worked example to step through, and where to go next.
import { link, placeIn, type Fields } from "../address.ts";
import type { Position } from "../engine/protocol.ts";
import { usePosition } from "../engine/work.ts";
import { gameNamed } from "../games.ts";
import { Board } from "../parts/board.tsx";
import { WorkNotice } from "../parts/notices.tsx";
import { Prose } from "../parts/prose.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { ending, sentence } from "../words.ts";
import { EXAMPLES, FIRST_EXAMPLE, type Example } from "./examples.ts";

function narration(example: Example, position: Position): string {
  const last = position.history.at(-1);
  if (!last) return example.opening;
  const move = sentence(
    `${last.player} plays ${last.move}${last.effect && `, which ${last.effect}`}`,
  );
  return position.end ? `${move} ${ending(position)}, so ${position.end.winner} wins.` : move;
}

function Walk({ example, step }: { example: Example; step: number }) {
  const { start, moves } = example;
  const found = usePosition(placeIn({ ...start, moves: moves.slice(0, step).join() }));
  const goTo = (to: number) =>
    location.replace(link("", { example: start.game, step: String(to) }));
  const isOver = step === moves.length;
  return (
    <div class="stage" data-busy={found.status === "running"}>
      <WorkNotice work={found} label="Starting the engine" />
      <p class="status" role="status">
        {found.shown && <Prose text={narration(example, found.shown)} />}
      </p>
      <div class="actions">
        <button
          type="button"
          aria-disabled={step === 0}
          onClick={() => goTo(Math.max(step - 1, 0))}
        >
          Back
        </button>
        <button type="button" class="primary" onClick={() => goTo(isOver ? 0 : step + 1)}>
          {isOver ? "Start again" : "Next move"}
        </button>
        <span class="aside">
          Move {step} of {moves.length}
        </span>
        <a href={link("play", start)}>Play it yourself</a>
      </div>
      {found.shown && (
        <Board
          position={found.shown}
          prompt={found.shown.moreSquares ? "The numbers go on for ever." : ""}
        />
      )}
    </div>
  );
}

export function Learn({ fields }: { fields: Fields }) {
  const example = EXAMPLES.find(({ start }) => start.game === fields.example) ?? FIRST_EXAMPLE;
  const step = Math.min(Math.max(Math.trunc(Number(fields.step)) || 0, 0), example.moves.length);
  const tabs = EXAMPLES.map(({ start }) => ({
    label: gameNamed(start.game).label,
    href: link("", { example: start.game }),
    isCurrent: start === example.start,
  }));
  const treeOf = (n: string) => link("explore", { game: "simplified", n, view: "tree" });
  return (
    <div class="learn">
      <header class="heading">
        <h1>Sylver Coinage</h1>
        <p class="lead">
          Two players take turns to name a number that is not a sum of numbers already named, with
          repeats allowed. In Conway’s game whoever must name 1 loses; in the simplified game the
          numbers run from 2 to <var>n</var>, and whoever has no move loses.
        </p>
      </header>
      <section class="example">
        <h2>A worked example</h2>
        <Tabs label="Example" kind="pills" tabs={tabs} />
        {example.needsRules && (
          <p class="rules">
            <Prose text={gameNamed(example.start.game).rules} />
          </p>
        )}
        <Walk key={example.start.game} example={example} step={step} />
      </section>
      <div class="next">
        <section>
          <h2>
            <a href={link("play", { game: "simplified", n: "13" })}>Play</a>
          </h2>
          <p>
            On the numbers 2 to 13, exactly one opening wins. Can you find it, and then beat the
            engine?
          </p>
        </section>
        <section>
          <h2>
            <a href={link("explore")}>Explore</a>
          </h2>
          <p>
            A position is <b>P</b> if the player to move loses, and <b>N</b> if that player wins.
            See why, in the game trees for <var>n</var>&nbsp;= <a href={treeOf("2")}>2</a>,{" "}
            <a href={treeOf("3")}>3</a> and <a href={treeOf("4")}>4</a>.
          </p>
        </section>
        <section>
          <h2>
            <a href={link("results")}>Results</a>
          </h2>
          <p>
            Does A win exactly when <var>n</var> is even? And who wins Conway’s game after the
            opening 16? Read what is known.
          </p>
        </section>
      </div>
    </div>
  );
}
