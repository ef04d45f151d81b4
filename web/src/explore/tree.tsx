// The game tree, with each node's numbers and the mex that gives its nim-value.
import { Failure } from "../engine/client.ts";
import type { Move, Place, TreeNode } from "../engine/protocol.ts";
import { useWork, type Job } from "../engine/work.ts";
import { WorkNotice } from "../parts/notices.tsx";
import { BOX_HEIGHT, layOut, type Box, type Layout } from "./tree_layout.ts";

const MOST_NODES = 70;
const DEPTHS_TRIED = [4, 3, 2, 1];

/** Gives the whole tree if it is small, and otherwise as many levels as are. */
async function deepestTree(job: Job<TreeNode[]>, place: Place, strategy: boolean) {
  for (const limit of [{}, ...DEPTHS_TRIED.map((depth) => ({ depth }))]) {
    try {
      return await job.ask("tree", place, { strategy, mostNodes: MOST_NODES, ...limit });
    } catch (error) {
      if (!(error instanceof Failure) || error.kind !== "too-large") throw error;
    }
  }
  throw new Failure("too-large", "trees are for small positions, so make a few moves first");
}

function Edge({
  from,
  to,
  move,
  isSideways,
}: {
  from: Box;
  to: Box;
  move: Move;
  isSideways: boolean;
}) {
  const [x1, y1] = isSideways
    ? [from.x + from.width / 2, from.y]
    : [from.x, from.y + BOX_HEIGHT / 2];
  const [x2, y2] = isSideways ? [to.x - to.width / 2, to.y] : [to.x, to.y - BOX_HEIGHT / 2];
  const path = isSideways ? `M${x1} ${y1}H${x2 - 40}V${y2}H${x2}` : `M${x1} ${y1}L${x2} ${y2}`;
  const [x, y] = isSideways ? [x2 - 20, y2] : [x1 + 0.66 * (x2 - x1), y1 + 0.66 * (y2 - y1)];
  return (
    <g class={to.node.nim === 0 ? "edge wins" : "edge"}>
      <path d={path} />
      <text x={x} y={y + 5}>
        {move}
      </text>
    </g>
  );
}

function Drawing({ layout, linkTo }: { layout: Layout; linkTo: (line: Move[]) => string }) {
  const { boxes, width, height, isSideways } = layout;
  return (
    <svg
      class="tree"
      style={{ "--width": `${width}px` }}
      viewBox={`0 0 ${width} ${height}`}
      role="group"
      aria-label="The nodes"
    >
      <g aria-hidden="true">
        {boxes.flatMap((from) =>
          from.node.edges.map(({ move, to }) => {
            const box = boxes[to];
            return (
              box && <Edge key={to} from={from} to={box} move={move} isSideways={isSideways} />
            );
          }),
        )}
      </g>
      {boxes.map(({ node, lines, x, y, width }) => (
        <a
          key={node.line.join()}
          href={linkTo(node.line)}
          class={`node${node.nim === 0 ? " zero" : ""}${node.cut ? " cut" : ""}`}
        >
          <desc>{node.line.length > 0 ? `After ${node.line.join(", ")}` : "The root"}</desc>
          <rect x={x - width / 2} y={y - BOX_HEIGHT / 2} width={width} height={BOX_HEIGHT} rx={6} />
          <text x={x} y={y - 4}>
            {lines[0]}
          </text>
          <text class="value" x={x} y={y + 14}>
            {lines[1]}
          </text>
        </a>
      ))}
    </svg>
  );
}

interface Props {
  place: Place;
  /** The winner then makes only one move in each position. */
  isPruned: boolean;
  onPrune: (isPruned: boolean) => void;
  linkTo: (line: Move[]) => string;
}

export function Tree({ place, isPruned, onPrune, linkTo }: Props) {
  const tree = useWork<TreeNode[]>([place, isPruned], (job) => deepestTree(job, place, isPruned));
  return (
    <div data-busy={tree.status === "running"}>
      <label class="check">
        <input
          type="checkbox"
          checked={isPruned}
          onChange={(event) => onPrune(event.currentTarget.checked)}
        />
        Keep only one winning move for the winner
      </label>
      <WorkNotice work={tree} label="Growing the tree" />
      {tree.value && (
        <figure>
          <div class="frame">
            <Drawing layout={layOut(tree.value)} linkTo={linkTo} />
          </div>
          <figcaption>
            Each node has its numbers, and its nim-value: the <i>mex</i>, or least number missing,
            of the values of its options. A node of value 0 is P, and a thick edge to it is a
            winning move.
            {tree.value.some((node) => node.cut) &&
              " The whole tree is too large to draw. Play goes on from the dashed nodes: choose one to follow it."}
          </figcaption>
        </figure>
      )}
    </div>
  );
}
