import type { ReactNode } from "react";

interface Props<T> {
  label: string;
  heads: T[];
  /** Gives a `td` with a key. */
  cell: (row: T, column: T) => ReactNode;
}

/** Tiles with the same headings down and across. On a narrow screen it scrolls sideways. */
export function CrossTable<T extends { name: string }>({ label, heads, cell }: Props<T>): ReactNode {
  return (
    <div className="scrolls" tabIndex={0}>
      <table className="tiles" aria-label={label}>
        <thead>
          <tr>
            <td />
            {heads.map(({ name }) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {heads.map((row) => (
            <tr key={row.name}>
              <th scope="row">{row.name}</th>
              {heads.map((column) => cell(row, column))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
