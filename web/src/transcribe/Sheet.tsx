import type { TranscribedGame } from "barpoint";
import type { ReactNode } from "react";

import { counted } from "../ui/format";
import { type Cell, Scoresheet } from "../ui/Scoresheet";
import { kindOf } from "./transcript";

interface Props {
  typed: string[];
  game?: TranscribedGame;
  names: [string, string];
  current?: number;
  onPick: (entry: number) => void;
}

/** One game's entries, with those marked that are illegal or cannot stand. */
export function Sheet({ typed, game, names, current, onPick }: Props): ReactNode {
  const accepted = game?.entries ?? [];
  const lastColumn = Number(accepted.at(-1)?.seat !== "top");
  const cells = typed.map((asTyped, index): Cell => {
    const entry = accepted[index];
    const text = entry?.text ?? asTyped;
    const [, roll, rest = text] = /^(\d\d) (.*)/.exec(text) ?? [];
    const words = kindOf(text) === "gap" ? "after a gap" : rest.replace(/^(top|bottom) /, "");
    return {
      column: entry ? Number(entry.seat === "bottom") : (lastColumn + 1 + index - accepted.length) % 2,
      isCurrent: index === current,
      onClick: () => onPick(index),
      content: (
        <>
          {roll && <span className="roll">{roll}</span>}
          {entry ? <span>{words}</span> : <s>{words}</s>}
          {entry?.illegal && (
            <b className="error" title={entry.illegal}>
              illegal
            </b>
          )}
          {index === accepted.length && <b className="blunder">fix</b>}
        </>
      ),
    };
  });
  const { ending } = game ?? {};
  return (
    <Scoresheet
      names={names}
      cells={cells}
      footer={
        ending && `${names[Number(ending.winner === "bottom")]} wins ${counted(ending.points, "point")}.`
      }
    />
  );
}
