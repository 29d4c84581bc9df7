import type { Explanation } from "barpoint";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { Board } from "../board/Board";
import { rulesOf } from "../board/Table";
import { ask } from "../engine/local";
import { useAnswer } from "../engine/useAnswer";
import { positionPath } from "../position/words";

interface Props {
  xgid: string;
  play?: string;
  caption: ReactNode;
}

function Figure({ xgid, play, caption }: Props): ReactNode {
  const position = ask("position", { position: xgid });
  const { answer } = useAnswer(
    "eval",
    play && position.dice ? { position: xgid, level: "0-ply", top: 1, plays: [play] } : undefined,
  );
  const steps = answer?.plays?.find((one) => one.play === play)?.steps;
  return (
    <figure>
      <Board position={position} mover="near" plays={steps && [{ steps, isBest: true }]} />
      <figcaption>
        {caption}{" "}
        <span className="soft">
          {rulesOf(position)}
          {position.score && `, ${position.score.points.join("–")}`}
        </span>
      </figcaption>
    </figure>
  );
}

/** The position beside the nearest ones in which the other choice is right. */
export function Flips({ explanation }: { explanation: Explanation }): ReactNode {
  const { xgid, plays, cube, flips } = explanation;
  if (!flips.length)
    return <p>No single checker, score or cube position was found that clearly changes the decision.</p>;
  return (
    <div className="flips">
      <Figure
        xgid={xgid}
        play={plays[0]?.play}
        caption={
          <>
            As it is: <b>{plays[0]?.play ?? cube?.action}</b>.
          </>
        }
      />
      {flips.map(({ xgid, change, best, margin }) => (
        <Figure
          key={xgid}
          xgid={xgid}
          play={best}
          caption={
            <>
              {change} Then{" "}
              <Link href={positionPath(xgid)}>
                <b>{best}</b>
              </Link>
              , by {margin.toFixed(3)}.
            </>
          }
        />
      ))}
    </div>
  );
}
