// Places the nodes of a tree: downwards as in the talk, or sideways if that would be too wide.
import type { TreeNode } from "../engine/protocol.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  node: TreeNode;
  lines: [string, string];
  width: number;
}

export interface Layout {
  /** A box has the index of its node, and the point at its centre. */
  boxes: Box[];
  width: number;
  height: number;
  isSideways: boolean;
}

export const BOX_HEIGHT = 44;
const WIDEST_DOWNWARDS = 1050;
const CHARACTER_WIDTH = 6.5;
const MOST_NUMBERS_WRITTEN = 16;
const BETWEEN_SIBLINGS = 10;
const BETWEEN_LEVELS = 54;

function inSet(items: (string | number)[]): string {
  const cut = [...items.slice(0, MOST_NUMBERS_WRITTEN - 2), "…", ...items.slice(-1)];
  return `{${(items.length > MOST_NUMBERS_WRITTEN ? cut : items).join(",")}}`;
}

function boxOf(node: TreeNode): Box {
  const { numbers, byGenerators, optionValues, nim } = node;
  const set = (byGenerators ? "no sum of " : "") + (numbers.length > 0 ? inSet(numbers) : "∅");
  const value = optionValues?.length ? `mex${inSet(optionValues)} = ${nim}` : String(nim);
  const width = 18 + CHARACTER_WIDTH * Math.max(set.length, value.length, 3);
  return { node, lines: [set, value], width, x: 0, y: 0 };
}

function arranged(nodes: TreeNode[], isSideways: boolean): Layout {
  const boxes = nodes.map(boxOf);
  const childrenOf = (box: Box) => box.node.edges.flatMap((edge) => boxes[edge.to] ?? []);
  const across = (box: Box) => (isSideways ? BOX_HEIGHT : box.width) + BETWEEN_SIBLINGS;
  const along = (box: Box) => (isSideways ? box.width : BOX_HEIGHT);
  const sum = (list: Box[]) => list.reduce((total, box) => total + span(box), 0);
  const span = (box: Box): number => Math.max(across(box), sum(childrenOf(box)));

  const thickness: number[] = [];
  for (const box of boxes) {
    const depth = box.node.line.length;
    thickness[depth] = Math.max(thickness[depth] ?? 0, along(box) + BETWEEN_LEVELS);
  }
  const offsetOf = (depth: number) => thickness.slice(0, depth).reduce((a, b) => a + b, 4);

  const put = (box: Box, start: number) => {
    // Sideways, a node is level with its first child, so that the root is seen without scrolling.
    const middle = start + (isSideways ? across(box) : span(box)) / 2;
    const level = offsetOf(box.node.line.length) + along(box) / 2;
    [box.x, box.y] = isSideways ? [level, middle] : [middle, level];
    let next = isSideways ? start : middle - sum(childrenOf(box)) / 2;
    for (const child of childrenOf(box)) {
      put(child, next);
      next += span(child);
    }
  };
  const root = boxes.slice(0, 1);
  for (const box of root) put(box, 0);
  const length = offsetOf(thickness.length) - BETWEEN_LEVELS + 4;
  const [width, height] = isSideways ? [length, sum(root)] : [sum(root), length];
  return { boxes, width, height, isSideways };
}

export function layOut(nodes: TreeNode[]): Layout {
  const downwards = arranged(nodes, false);
  return downwards.width <= WIDEST_DOWNWARDS ? downwards : arranged(nodes, true);
}
