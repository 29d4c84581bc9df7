import type { RollTable } from "barpoint";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { positionPath } from "../position/words";
import { signed } from "../ui/format";
import { CrossTable } from "./CrossTable";

const FACES = [1, 2, 3, 4, 5, 6].map((face) => ({ face, name: String(face) }));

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
      <CrossTable
        label="The 36 rolls"
        heads={FACES}
        cell={(first, second) => cell(first.face, second.face)}
      />
    </>
  );
}
