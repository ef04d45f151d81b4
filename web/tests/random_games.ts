// Seeded starts of all five games, each as an address and as the program's arguments.

export interface Start {
  query: string;
  words: string[];
}

/** Gives a function that draws an integer from least to most, by Lehmer's generator. */
export function seeded(seed: number): (least: number, most: number) => number {
  let state = seed;
  return (least, most) => {
    state = (state * 48271) % 2147483647;
    return least + (state % (most - least + 1));
  };
}

export function randomStart(
  round: number,
  between: ReturnType<typeof seeded>,
  largestN: number,
): Start {
  const game =
    ["simplified", "knockout", "knockout-strict", "classic", "euclid", "simplified"][round % 6] ??
    "";
  if (game === "classic" || game === "euclid") {
    const least = between(4, 9);
    const numbers =
      game === "classic" ? [least, least + 1, between(9, 40)] : [between(1, 20), between(21, 40)];
    const words = [game, ...numbers.map(String), ...(game === "classic" ? ["--book", "none"] : [])];
    return { query: `game=${game}&from=${numbers.join()}`, words };
  }
  const fields: Record<string, string> = { n: String(between(8, largestN)) };
  if (round % 6 === 5) {
    if (between(0, 1) === 1) fields.allowed = ["3..n", "odd", "primes"][between(0, 2)] ?? "";
    if (between(0, 1) === 1) fields.forbid = "n-1,n";
  }
  const words = [game, ...Object.entries(fields).flatMap(([name, value]) => [`--${name}`, value])];
  const query = new URLSearchParams({ game, ...fields }).toString();
  return round % 12 === 5
    ? { query: `${query}&misere=1`, words: [...words, "--misere"] }
    : { query, words };
}
