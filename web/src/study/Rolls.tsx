import type { RollTable } from "barpoint";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { positionPath } from "../position/words";
import { signed } from "../ui/format";

const FACES = [1, 2, 3, 4, 5, 6];

/** The 36 throws as a heat map. */
export function Rolls({ table }: { table: RollTable }): ReactNode {
  const { xgid, after, average, rolls } = table;
  const widest = Math.max(0.1, ...rolls.map(({ equity }) => Math.abs(equity - average)));

  function cell(first: number, second: number): ReactNode {
    const dice = `${Math.max(first, second)}${Math.min(first, second)}`;
    const { play, equity = average } = rolls.find((roll) => roll.dice === dice) ?? {};
    const luck = equity - average;
    return (
      <td
        key={second}
        style={{ background: `oklch(68% 0.16 ${luck > 0 ? 160 : 30} / ${(0.5 * Math.abs(luck)) / widest})` }}
      >
        <Link href={positionPath(`${xgid} ${dice}`)}>
          <b>{signed(luck, 2)}</b>
          {play || "cannot move"}
        </Link>
      </td>
    );
  }

  return (
    <>
      <p>
        {after ? (
          <>
            The opponent's rolls after <b>{after}</b>
          </>
        ) : (
          "The mover's rolls"
        )}
        , each against their average equity of {signed(average)}.
      </p>
      <div className="scrolls" tabIndex={0}>
        <table className="tiles" aria-label="The 36 rolls">
          <thead>
            <tr>
              <td />
              {FACES.map((face) => (
                <th key={face} scope="col">
                  {face}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {FACES.map((first) => (
              <tr key={first}>
                <th scope="row">{first}</th>
                {FACES.map((second) => cell(first, second))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
