import type { Answer, ScoreTable } from "barpoint";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { positionPath } from "../position/words";
import { ColumnHeads } from "../ui/controls";
import { signed } from "../ui/format";
import { CrossTable } from "./CrossTable";

const CUBES = { centre: "Cube centred", mover: "Mover's cube", opponent: "Opponent's cube" };

function choiceOf({ plays, cube }: Answer): string | undefined {
  return plays?.[0]?.play ?? cube?.action;
}

/** Each choice has its own tint, so that its scores show as a region. */
function Cell({ answer, choices }: { answer?: Answer; choices: (string | undefined)[] }): ReactNode {
  const choice = answer && choiceOf(answer);
  if (!answer || !choice) return <td className="soft">–</td>;
  const [{ cube }, [best, second]] = [answer, answer.plays ?? []];
  return (
    <td style={{ background: `oklch(70% 0.12 ${160 + 137 * choices.indexOf(choice)} / 0.22)` }}>
      <Link href={positionPath(answer.xgid)}>
        <b>{choice}</b>
        {cube
          ? `${signed(cube.no_double, 2)} ${signed(cube.double_take, 2)}`
          : best && second && `by ${(best.equity - second.equity).toFixed(3)}`}
      </Link>
    </td>
  );
}

export function Scores({ table }: { table: ScoreTable }): ReactNode {
  const { cells, cubes, match_length } = table;
  const aways = Array.from({ length: match_length }, (_, index) => ({
    away: index + 1,
    crawford: false,
    name: `${index + 1}-away`,
  }));
  const heads = cells.some(({ crawford }) => crawford)
    ? [{ away: 1, crawford: true, name: "Crawford" }, ...aways]
    : aways;
  const choices = [...new Set([...cubes, ...cells].map(choiceOf))].filter(Boolean);
  return (
    <>
      <p className="soft">
        The mover's score goes down, and the opponent's across; 1-away is after Crawford.
        {!cubes[0]?.plays && " The figures are for no double, and for double and take."}
      </p>
      <CrossTable
        label="At every score"
        heads={heads}
        cell={(ours, theirs) => (
          <Cell
            key={theirs.name}
            choices={choices}
            answer={cells.find(
              ({ away, crawford }) =>
                away[0] === ours.away &&
                away[1] === theirs.away &&
                crawford === (ours.crawford || theirs.crawford),
            )}
          />
        )}
      />
      <table className="tiles" aria-label="At each cube position">
        <ColumnHeads names={cubes.map(({ owner }) => CUBES[owner])} />
        <tbody>
          <tr>
            {cubes.map((cell) => (
              <Cell key={cell.owner} answer={cell} choices={choices} />
            ))}
          </tr>
        </tbody>
      </table>
    </>
  );
}
