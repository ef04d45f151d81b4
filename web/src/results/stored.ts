// Reads the stored tables, which the page carries but has not computed.
import { csvParseRows } from "d3-dsv";
import { useEffect, useState } from "preact/hooks";
import { payload } from "../payload.ts";
import type { Stored, StoredTable } from "./tables.ts";

/** docs/formats.md has the columns. A table need not have them all. */
export type Row = Record<string, string | undefined>;

export interface Sheet extends StoredTable {
  rows: Row[];
}

export interface Shelf {
  version: string;
  sheets: Map<string, Sheet>;
}

function sheetOf(table: StoredTable): Sheet {
  const [header = [], ...lines] = csvParseRows(table.csv);
  const rows = lines.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]])));
  return { ...table, rows };
}

async function load(): Promise<Shelf> {
  const { version, tables } = (await payload("stored").json()) as Stored;
  return { version, sheets: new Map(tables.map((table) => [table.name, sheetOf(table)])) };
}

let loading: Promise<Shelf> | undefined;

export function useShelf(): Shelf | undefined {
  const [shelf, setShelf] = useState<Shelf>();
  useEffect(() => void (loading ??= load()).then(setShelf), []);
  return shelf;
}

export function numbersIn(cell: string | undefined): string[] {
  return cell?.split(" ").filter((word) => word !== "" && word !== "...") ?? [];
}

export function isKnown(row: Row): boolean {
  return row.winner === "A" || row.winner === "B";
}
