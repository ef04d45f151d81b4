import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  columns: string[];
  children: ComponentChildren;
}

/** A table that is wider than the screen scrolls in its frame, which the keyboard can reach. */
export function Table({ label, columns, children }: Props) {
  return (
    <div class="frame" role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column === "n" ? <var>n</var> : column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
