// The screen Play. A move replaces the address, so that Back leaves the game and does not undo it.
import { useState } from "preact/hooks";
import { fieldsOf, link, placeIn, type Fields } from "../address.ts";
import type { Hint, Move, Place, Position, Review } from "../engine/protocol.ts";
import { usePosition, useWork } from "../engine/work.ts";
import { Board, type Mark } from "../parts/board.tsx";
import { MoveField } from "../parts/move_field.tsx";
import { WorkNotice } from "../parts/notices.tsx";
import { Heading, Setup } from "../parts/setup.tsx";
import { ending, movesOf, sentence, typeset } from "../words.ts";
import { GameRecord } from "./record.tsx";
import { gameAfter, nameOf, OPPONENTS, seatsIn, type Seats } from "./seats.ts";

const SECONDS_TO_THINK = 5;
/** The engine takes at least this long, so that people see their own move before its reply. */
const MS_TO_REPLY = matchMedia("(prefers-reduced-motion)").matches ? 0 : 600;
const POINT = matchMedia("(hover: none)").matches ? "Tap" : "Point at";
const PENCIL_LIMIT = 50;

function statusOf(position: Position, seats: Seats): string {
  const { end, history, toMove } = position;
  if (end) {
    const cheer = end.winner === seats.engine ? "The engine wins" : "You win";
    const why = sentence(ending(position, (player) => nameOf(player, seats)));
    return `${why} ${seats.engine ? cheer : `${end.winner} wins`}.`;
  }
  if (toMove === seats.engine) return "It is the engine’s move.";
  const last = history.at(-1);
  const prompt = seats.engine ? "Your move." : `${toMove} to move.`;
  if (!last) return prompt;
  const doubt = seats.guessed.includes(history.length - 1)
    ? ", as a guess: it could not solve the position in time"
    : "";
  const who = last.player === seats.engine ? "The engine" : nameOf(last.player, seats);
  return `${who} played ${last.move}${doubt}. ${prompt}`;
}

function hintMarks(hint: Hint | undefined): Map<Move, Mark> {
  if (!hint) return new Map();
  const wins = hint.kind === "wins";
  return new Map([[hint.move, { caption: wins ? "wins" : "try", isStrong: wins }]]);
}

function Match({ place, seats }: { place: Place; seats: Seats }) {
  const found = usePosition(place);
  const { value: position, shown } = found;
  const moves = position ? movesOf(position) : [];
  const goTo = (line: Move[], guessed = seats.guessed) => {
    location.replace(gameAfter(place, line, { ...seats, guessed }));
  };

  const isOpen = position !== undefined && !position.end;
  const enginesTurn = isOpen && position.toMove === seats.engine;
  const reply = useWork(enginesTurn ? [place, seats.against] : null, async (job) => {
    const seed = Math.floor(Math.random() * 2 ** 32);
    const [{ move, isGuess }] = await Promise.all([
      job.ask("choose", place, { level: seats.against, seconds: SECONDS_TO_THINK, seed }),
      new Promise((resolve) => setTimeout(resolve, MS_TO_REPLY)),
    ]);
    job.signal.throwIfAborted();
    goTo([...moves, move], isGuess ? [...seats.guessed, moves.length] : seats.guessed);
  });
  const choose = isOpen && !enginesTurn ? (move: Move) => goTo([...moves, move]) : undefined;

  const here = JSON.stringify(place);
  const [hintedAt, setHintedAt] = useState("");
  const hint = useWork<Hint>(choose && hintedAt === here ? place : null, (job) =>
    job.ask("hint", place, { seconds: SECONDS_TO_THINK }),
  );
  const review = useWork<Review>(position?.end ? place : null, (job) =>
    job.ask("review", place, { seconds: SECONDS_TO_THINK }),
  );
  // Undo goes back to the last choice that a person made.
  const undoTo = position?.history.findLastIndex((turn) => turn.player !== seats.engine) ?? -1;

  return (
    <>
      <Heading screen="play" place={place} position={shown} kept={{ against: seats.against }} />
      <div
        class="stage"
        data-busy={[found, reply, hint, review].some((work) => work.status === "running")}
      >
        <WorkNotice work={found} label="Setting up the board" />
        {shown && (
          <>
            <p class="status" role="status">
              {statusOf(shown, seats)}
            </p>
            <Board
              position={shown}
              onChoose={choose}
              marks={hintMarks(hint.value)}
              prompt={shown.end ? "" : `${POINT} a number to see what it would do.`}
            />
            {shown.moreSquares && <MoveField place={place} onChoose={choose} />}
            <div class="actions">
              <button
                type="button"
                aria-disabled={!choose}
                onClick={() => setHintedAt(choose ? here : "")}
              >
                Hint
              </button>
              <button
                type="button"
                aria-disabled={undoTo < 0}
                onClick={() => undoTo >= 0 && goTo(moves.slice(0, undoTo))}
              >
                Undo
              </button>
              {shown.end && (
                <button type="button" class="primary" onClick={() => goTo([])}>
                  Play again
                </button>
              )}
              <a href={link("explore", fieldsOf(place))}>Explore this position</a>
            </div>
            <div aria-live="polite">
              {hint.value && (
                <p class="notice hint">
                  <b>Hint.</b> {typeset(hint.value.reason)}
                </p>
              )}
            </div>
            <WorkNotice work={reply} label="The engine is thinking" />
            <WorkNotice work={hint} label="Looking for a hint" />
            <WorkNotice work={review} label="Reviewing the game" />
            <GameRecord place={place} position={shown} seats={seats} review={review.value} />
          </>
        )}
      </div>
    </>
  );
}

export function Play({ fields }: { fields: Fields }) {
  const place = placeIn(fields);
  const seats = seatsIn(fields);
  const change = (changes: Fields) => location.replace(link("play", { ...fields, ...changes }));
  const pick = () => 1 + Math.floor(Math.random() * PENCIL_LIMIT);
  return (
    <div class="with-form">
      <Match place={place} seats={seats} />
      <Setup
        place={place}
        action="New game"
        onSubmit={(start) => location.assign(link("play", start))}
      >
        {place.game.game === "euclid" && (
          <button type="button" onClick={() => change({ from: `${pick()} ${pick()}`, moves: "" })}>
            Pick two at random
          </button>
        )}
        <label class="field">
          <span>Opponent</span>
          <select
            name="against"
            value={seats.against}
            onChange={(event) => change({ against: event.currentTarget.value })}
          >
            {Object.entries(OPPONENTS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {seats.engine && (
          <label class="field">
            <span>You play</span>
            <select
              name="me"
              value={seats.me}
              onChange={(event) => change({ me: event.currentTarget.value })}
            >
              <option value="A">A, first</option>
              <option value="B">B, second</option>
            </select>
          </label>
        )}
      </Setup>
    </div>
  );
}
