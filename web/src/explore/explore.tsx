// The screen Explore. Each move is a new address, so Back takes it back.
import { useState } from "preact/hooks";
import { fieldsOf, link, placeIn, type Fields } from "../address.ts";
import type { Move, Place, Position } from "../engine/protocol.ts";
import { usePosition, useWork, type Work } from "../engine/work.ts";
import { gameNamed } from "../games.ts";
import { Board, type Mark } from "../parts/board.tsx";
import { MoveField } from "../parts/move_field.tsx";
import { Problem, WorkNotice } from "../parts/notices.tsx";
import { Field, Heading, Setup } from "../parts/setup.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { StoredNote } from "../results/stored_note.tsx";
import { movesOf } from "../words.ts";
import { appraise, ROOT, type Appraisal, type Effort } from "./appraisal.ts";
import { Moves } from "./moves.tsx";
import { StrategyTable } from "./strategy.tsx";
import { Tree } from "./tree.tsx";
import { Verdict } from "./verdict.tsx";

const VIEWS = { moves: "Moves", tree: "Game tree", strategy: "Strategy" };
const FIRST_EFFORT: Effort = { seconds: 1, insistsOnNim: false };

function outcomeMarks(appraisal: Appraisal | undefined): Map<Move, Mark> {
  const marks = new Map<Move, Mark>();
  for (const [move, { outcome }] of appraisal?.values ?? []) {
    if (outcome === "P") marks.set(move, { caption: "wins", isStrong: true });
    if (outcome === "unknown") marks.set(move, { caption: "?", isStrong: false });
  }
  return marks;
}

interface PathProps {
  place: Place;
  position: Position;
  linkAfter: (moves: Move[]) => string;
}

function Path({ place, position, linkAfter }: PathProps) {
  const moves = movesOf(position);
  return (
    <nav class="path" aria-label="The line of play">
      <a href={linkAfter([])}>Start</a>
      {position.history.map(({ move, player }, turn) => (
        <a
          key={turn}
          class={`chip by-${player}`}
          href={linkAfter(moves.slice(0, turn + 1))}
          aria-label={`After ${player} plays ${move}`}
        >
          {move}
        </a>
      ))}
      <a href={link("play", { ...fieldsOf(place), me: position.toMove })}>Play from here</a>
    </nav>
  );
}

interface EffortProps {
  work: Work<Appraisal>;
  position: Position;
  effort: Effort;
  setEffort: (effort: Effort) => void;
}

function MoreEffort({ work, position, effort, setEffort }: EffortProps) {
  if (work.status !== "done" || !work.value) return null;
  const { values, stage } = work.value;
  const isOpen = [...values.values()].some(
    ({ outcome, nim }) =>
      outcome === "unknown" || (position.finite && stage === "nim-values" && nim === null),
  );
  const seconds = 10 * effort.seconds;
  return (
    <>
      {stage === "outcomes" && (
        <button type="button" onClick={() => setEffort({ ...effort, insistsOnNim: true })}>
          Find the nim-values
        </button>
      )}
      {isOpen && (
        <button type="button" onClick={() => setEffort({ ...effort, seconds })}>
          Give each move {seconds} seconds
        </button>
      )}
    </>
  );
}

interface ViewProps {
  fields: Fields;
  place: Place;
  position: Position;
  appraisal: Appraisal | undefined;
  linkTo: (line: Move[]) => string;
}

function View({ fields, place, position, appraisal, linkTo }: ViewProps) {
  if (fields.view === "tree") {
    if (!position.finite)
      return (
        <p class="notice">This position has infinitely many moves, so its tree cannot be drawn.</p>
      );
    const prune = (on: boolean) =>
      location.replace(link("explore", { ...fields, pruned: on ? "1" : "" }));
    return <Tree place={place} isPruned={fields.pruned === "1"} onPrune={prune} linkTo={linkTo} />;
  }
  if (fields.view === "strategy") {
    const { needsNoStrategy } = gameNamed(place.game.game);
    if (needsNoStrategy) return <p class="notice">{needsNoStrategy}</p>;
    return <StrategyTable place={place} toMove={position.toMove} />;
  }
  return <Moves position={position} values={appraisal?.values} linkTo={linkTo} />;
}

export function Explore({ fields }: { fields: Fields }) {
  const place = placeIn(fields);
  const found = usePosition(place);
  const { value: position, shown } = found;
  const here = JSON.stringify(place);
  const [raised, setRaised] = useState({ at: "", effort: FIRST_EFFORT });
  const effort = raised.at === here ? raised.effort : FIRST_EFFORT;
  const open = position?.end ? undefined : position;
  const work = useWork<Appraisal>(open ? [place, effort] : null, (job) =>
    appraise(job, place, effort),
  );

  const view = fields.view === "tree" || fields.view === "strategy" ? fields.view : "moves";
  const kept = { view: fields.view, pruned: fields.pruned };
  const linkAfter = (moves: Move[]) => link("explore", { ...fieldsOf(place, moves), ...kept });
  const linkTo = (line: Move[]) => linkAfter([...(shown ? movesOf(shown) : []), ...line]);
  const choose = open && ((move: Move) => location.assign(linkTo([move])));
  const isRunning = found.status === "running" || work.status === "running";
  const isUndecided = (work.value?.values.get(ROOT)?.outcome ?? "unknown") === "unknown";
  const tabs = Object.entries(VIEWS).map(([name, label]) => ({
    label,
    href: link("explore", { ...fields, view: name }),
    isCurrent: name === view,
  }));

  return (
    <div class="with-form">
      <Heading screen="explore" place={place} position={shown} />
      <div class="stage" data-busy={isRunning}>
        <WorkNotice work={found} label="Setting up the board" />
        {shown && (
          <>
            <Path place={place} position={shown} linkAfter={linkAfter} />
            <Verdict position={shown} values={work.value?.values} isRunning={isRunning} />
            {work.failure && (
              <Problem failure={work.failure}>It may fit after a few more moves.</Problem>
            )}
            {open && !isRunning && isUndecided && <StoredNote place={place} position={open} />}
            <Board
              position={shown}
              onChoose={choose}
              marks={outcomeMarks(work.value)}
              prompt={shown.end ? "" : "Choose a number to go on."}
            />
            {shown.moreSquares && <MoveField place={place} onChoose={choose} />}
            {!work.failure && (
              <WorkNotice
                work={work}
                label={`Finding the ${work.value?.stage ?? "outcomes"}`}
                share={work.value?.share}
              />
            )}
            <div class="actions">
              <MoreEffort
                work={work}
                position={shown}
                effort={effort}
                setEffort={(more) => setRaised({ at: here, effort: more })}
              />
            </div>
          </>
        )}
      </div>
      <Setup
        place={place}
        action="Solve"
        onSubmit={(start) => location.assign(link("explore", { ...start, ...kept }))}
      >
        {gameNamed(place.game.game).n && (
          <Field label="Moves so far" name="moves" value={place.moves} example="none, or 5 4" />
        )}
      </Setup>
      {open && (
        <section class="below">
          <Tabs label="View" tabs={tabs} />
          <View
            fields={fields}
            place={place}
            position={open}
            appraisal={work.value}
            linkTo={linkTo}
          />
        </section>
      )}
    </div>
  );
}
