// The address holds all that a screen shows, as in #explore?game=simplified&n=13&moves=5.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Move, Place } from "./engine/protocol.ts";
import { gameNamed } from "./games.ts";

export type Fields = Record<string, string | undefined>;

export interface Address {
  text: string;
  screen: string;
  fields: Fields;
}

function current(): Address {
  const [screen = "", ...query] = location.hash.slice(1).split("?");
  return {
    text: location.hash,
    screen,
    fields: Object.fromEntries(new URLSearchParams(query.join("?"))),
  };
}

export function useAddress(): Address {
  const [address, setAddress] = useState(current);
  useLayoutEffect(() => {
    const update = () => setAddress(current());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return address;
}

/** Empty fields are left out. */
export function link(screen: string, fields: Fields = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) query.set(name, value);
  return `#${screen}${query.size > 0 ? "?" : ""}${query.toString().replaceAll("%2C", ",")}`;
}

export function placeIn(fields: Fields): Place {
  const name = fields.game?.trim().toLowerCase() ?? "simplified";
  const game = gameNamed(name);
  return {
    game: {
      game: name,
      n: fields.n ?? game.n ?? "",
      from: fields.from ?? game.from?.first ?? "",
      misere: !["", "0", "false", "no"].includes(fields.misere ?? ""),
      allowed: fields.allowed ?? "",
      forbid: fields.forbid ?? "",
    },
    moves: fields.moves ?? "",
  };
}

/** Gives the fields of the place, or of its game after other moves. */
export function fieldsOf(place: Place, moves?: Move[]): Fields {
  return {
    ...place.game,
    misere: place.game.misere ? "1" : "",
    moves: moves?.join(",") ?? place.moves,
  };
}
