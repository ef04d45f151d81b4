// The moves of a game, with the review's verdict on each once the game is over.
import { fieldsOf, link } from "../address.ts";
import type { Place, Position, Review } from "../engine/protocol.ts";
import { movesOf, sentence, typeset } from "../words.ts";
import { gameAfter, nameOf, type Seats } from "./seats.ts";

interface Props {
  place: Place;
  position: Position;
  seats: Seats;
  review: Review | undefined;
}

export function GameRecord({ place, position, seats, review }: Props) {
  if (position.history.length === 0) return null;
  return (
    <section class="record">
      <h2>{review ? "Review" : "Moves"}</h2>
      {review && <p class="summary">{review.summary}</p>}
      <ol>
        {position.history.map(({ move, player, effect }, turn) => {
          const judged = review?.moves[turn];
          const before = movesOf(position).slice(0, turn);
          return (
            <li key={turn} class={judged?.verdict}>
              <span class={`chip by-${player}`}>{move}</span>
              <span>
                <b>{nameOf(player, seats)}.</b> {effect && !judged && sentence(`it ${effect}`)}{" "}
                {seats.guessed.includes(turn) && <i>This was a guess. </i>}
                {judged && <span class="comment">{typeset(judged.comment)} </span>}
                {judged?.verdict === "mistake" && (
                  <>
                    <a href={link("explore", fieldsOf(place, before))}>See why</a>
                    {player !== seats.engine && (
                      <>
                        {" · "}
                        <a href={gameAfter(place, before, seats)}>Try again from here</a>
                      </>
                    )}
                  </>
                )}
              </span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
