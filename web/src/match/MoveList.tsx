import type { GameReport } from "barpoint";
import type { ReactNode } from "react";

import { LossMark, LuckMark, severity } from "../judgement/marks";
import { counted } from "../ui/format";
import { Scoresheet } from "../ui/Scoresheet";
import { diceOf, type Step, wordsOf } from "./steps";

interface Props {
  steps: Step[];
  current: Step;
  game?: GameReport;
  names: [string, string];
  onSeek: (index: number) => void;
}

/** The present game's moves. */
export function MoveList({ steps, current, game, names, onSeek }: Props): ReactNode {
  const cells = steps
    .filter((step) => step.game === current.game)
    .map(({ index, decision }) => ({
      column: decision.player,
      isCurrent: index === current.index,
      onClick: () => onSeek(index),
      content: (
        <>
          {diceOf(decision) && <span className="roll">{diceOf(decision)}</span>}
          <span>{wordsOf(decision)}</span>
          <LossMark loss={decision.loss} />
          {severity(decision.loss) && <small className="soft">{decision.loss.toFixed(2)}</small>}
          <LuckMark luck={decision.normalised_luck ?? 0} />
        </>
      ),
    }));
  const result =
    typeof game?.winner === "number" &&
    `${names[game.winner]} wins ${counted(game.points, "point")}${game.resigned ? " by resignation" : ""}.`;
  return (
    <Scoresheet
      names={names}
      cells={cells}
      footer={
        <>
          {game?.slip && <b className="error">The file cannot be followed from here: {game.slip.cause}. </b>}
          {result}
        </>
      }
    />
  );
}
