import type { PositionInfo, Score } from "barpoint";
import { type ReactNode, useState } from "react";

import type { Side } from "../board/geometry";
import { type BySide, bySide, inOrder, sideOf } from "../board/scene";
import { Table } from "../board/Table";
import { ask, attempt } from "../engine/local";
import { Check, Problem, Segments, Select } from "../ui/controls";
import { matchLength } from "../ui/format";
import { EditingBoard } from "./EditingBoard";
import { handedOver, partsOf, type SetUp } from "./setUp";

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const numbers = (values: number[]): [number, string][] => values.map((value) => [value, String(value)]);
export const LENGTHS = upTo(65).map((length) => [length, matchLength(length)] as const);

interface Props {
  start: PositionInfo;
  names: BySide<string>;
  /** Whether the score and the rules are given, as in the middle of a match. */
  hasFixedRules?: boolean;
  onDone: (position: PositionInfo) => void;
  onCancel: () => void;
}

/** Sets up a position. The bottom seat is the near side. */
export function Editor({ start, names, hasFixedRules, onDone, onCancel }: Props): ReactNode {
  const [parts, setParts] = useState(() => partsOf(start));
  const [brush, setBrush] = useState<Side>("near");
  const change = (changes: Partial<SetUp>): void => setParts({ ...parts, ...changes });
  const [made, mover] = [attempt("set_up", parts), sideOf(parts)] as const;
  const sides = (["near", "far"] as const).map((side) => [side, names[side]] as const);
  const owners = bySide<SetUp["owner"]>(mover, ["mover", "opponent"]);

  return (
    <div className="with-board">
      <div>
        <Table position={made instanceof Error ? parts : made} mover={mover} names={names}>
          <EditingBoard
            position={parts}
            mover={mover}
            brush={brush}
            onChange={(board) => change({ board })}
          />
        </Table>
      </div>
      <section className="card stack" aria-label="Set up">
        <h1>Set up a position</h1>
        <Segments label="Put down checkers of" value={brush} options={sides} onChange={setBrush} />
        <p className="soft">
          Tap a point as high as its stack should be, above a stack to add a checker, or on its top checker to
          take that away.{" "}
          <span className="keys">
            A right click is for the other player. On a point, <kbd>Enter</kbd> adds a checker and{" "}
            <kbd>Delete</kbd> removes one.
          </span>
        </p>
        <div className="row">
          <button onClick={() => change({ board: parts.board.map(() => 0) })}>Clear the board</button>
          <button onClick={() => change({ board: ask("position", { position: "start" }).board })}>
            Starting position
          </button>
        </div>
        <Segments
          label="On roll"
          value={mover}
          options={sides}
          onChange={() => setParts(handedOver(parts))}
        />
        <div className="row fields">
          <Select
            label="Cube"
            value={parts.cube}
            options={numbers(upTo(13).map((level) => 2 ** level))}
            onChange={(cube) =>
              change({
                cube,
                owner: cube === 1 ? "centre" : parts.owner === "centre" ? "mover" : parts.owner,
              })
            }
          />
          <Select<SetUp["owner"]>
            label="Owner"
            value={parts.owner}
            options={[
              ["centre", "Centred"],
              [owners.near, names.near],
              [owners.far, names.far],
            ]}
            onChange={(owner) => change({ owner, cube: owner === "centre" ? 1 : Math.max(2, parts.cube) })}
          />
        </div>
        {!hasFixedRules && <RuleFields parts={parts} names={inOrder(mover, names)} change={change} />}
        {made instanceof Error && <Problem text={made.message} />}
        <div className="row">
          <button
            className="primary"
            disabled={made instanceof Error}
            onClick={() => made instanceof Error || onDone(made)}
          >
            Done
          </button>
          <button onClick={onCancel}>Cancel</button>
        </div>
      </section>
    </div>
  );
}

function RuleFields({
  parts,
  names,
  change,
}: {
  parts: SetUp;
  names: [string, string];
  change: (changes: Partial<SetUp>) => void;
}): ReactNode {
  const { score } = parts;

  function setScore({ length, points, crawford }: Score): void {
    const capped = points.map((won) => Math.min(won, length - 1)) as Score["points"];
    const score = { length, points: capped, crawford: crawford && capped.includes(length - 1) };
    change({ score: length ? score : null, jacoby: false, beavers: false });
  }

  return (
    <>
      <div className="row fields">
        <Select
          label="Playing"
          value={score?.length ?? 0}
          options={LENGTHS}
          onChange={(length) => setScore({ points: [0, 0], crawford: false, ...score, length })}
        />
        {score &&
          ([0, 1] as const).map((player) => (
            <Select
              key={player}
              label={`${names[player]}'s score`}
              value={score.points[player]}
              options={numbers(upTo(score.length))}
              onChange={(won) =>
                setScore({ ...score, points: score.points.with(player, won) as Score["points"] })
              }
            />
          ))}
      </div>
      <div>
        {score?.points.includes(score.length - 1) && (
          <Check
            label="Crawford game"
            value={score.crawford}
            onChange={(crawford) => setScore({ ...score, crawford })}
          />
        )}
        {!score && (
          <Check label="Jacoby rule" value={parts.jacoby} onChange={(jacoby) => change({ jacoby })} />
        )}
        {!score && (
          <Check label="Beavers" value={parts.beavers} onChange={(beavers) => change({ beavers })} />
        )}
      </div>
    </>
  );
}
