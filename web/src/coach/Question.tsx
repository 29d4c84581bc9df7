import { Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { Link } from "wouter";

import { MovingBoard } from "../board/MovingBoard";
import { inOrder } from "../board/scene";
import { Table, useColourNames } from "../board/Table";
import { useMoving } from "../board/useMoving";
import { ask } from "../engine/local";
import { Cost } from "../judgement/marks";
import { useJudgement } from "../judgement/useJudgement";
import { Verdict } from "../judgement/Verdict";
import type { StoredCard } from "../library/db";
import { positionPath } from "../position/words";
import { capitalised } from "../ui/format";
import { keepFocus, useKeys } from "../ui/useKeys";
import { record } from "./cards";

/** In an order that does not give the answer away. */
const CUBE_CHOICES = ["no double", "double", "take", "pass", "beaver"];

interface Props {
  stored: StoredCard;
  heading: ReactNode;
  onNext: () => void;
}

/** One card. The user sits on the near side, also when he is the one who is doubled. */
export function Question({ stored: { id, card }, heading, onNext }: Props): ReactNode {
  const { kind, best, wrong, change, explanation } = card;
  const position = useMemo(() => ask("position", { position: card.xgid }), [card.xgid]);
  const [answer, setAnswer] = useState<string>();
  const [moving, names] = [useMoving(answer ? undefined : position), useColourNames()];
  const judgement = useJudgement({
    position: answer ? position : undefined,
    level: explanation.level,
    played: kind === "play" ? answer : undefined,
    known: explanation,
    rival: wrong,
  });
  const loss =
    answer === best ? 0 : answer && (answer === wrong || kind !== "play") ? card.loss : judgement.loss;

  const isRecorded = useRef(false);
  useEffect(() => {
    if (loss === undefined || isRecorded.current) return;
    isRecorded.current = true;
    void record(id, loss);
  }, [id, loss]);

  const mover = kind === "reply" ? "far" : "near";
  const choices = CUBE_CHOICES.filter((choice) => choice === best || choice === wrong);
  const finish = moving?.play ? () => setAnswer(moving.play ?? undefined) : undefined;
  const next = answer && (loss !== undefined || judgement.error) ? onNext : undefined;
  useKeys({ Enter: finish ?? next, Backspace: moving?.undo });

  return (
    <div className="with-board" onMouseDown={keepFocus}>
      <div>
        <Table position={position} pips={moving?.pips} mover={mover} names={names}>
          <MovingBoard
            position={position}
            mover={mover}
            plays={judgement.drawn}
            moving={moving}
            onDice={finish}
          />
        </Table>
        <div className="row toolbar">
          {moving && (
            <button disabled={!moving.hasMoved} onClick={moving.undo}>
              <Undo2 /> Undo
            </button>
          )}
          {moving && (
            <button className="primary main" disabled={!finish} onClick={finish}>
              Done
            </button>
          )}
          {!answer &&
            choices.map((choice) => (
              <button key={choice} className="main" onClick={() => setAnswer(choice)}>
                {capitalised(choice)}
              </button>
            ))}
          {answer && (
            <button className="primary main" disabled={!next} onClick={next} autoFocus>
              Next
            </button>
          )}
        </div>
      </div>
      <section className="card stack" aria-label="Question">
        {heading}
        <p role="status">
          {answer ? (
            <>
              <b>{capitalised(answer)}</b> {loss === undefined ? "…" : <Cost loss={loss} />}.
            </>
          ) : (
            {
              play: `Play ${position.dice?.join("")} by moving the checkers.`,
              double: "You are on roll. Do you double?",
              reply: "You are doubled. What do you do?",
            }[kind]
          )}
        </p>
        {answer && (
          <>
            <p className="soft">
              {change
                ? `This is the twin of an error of yours, where ${wrong} was right. ${change}`
                : `In the match you chose ${wrong}.`}
            </p>
            <Verdict judgement={judgement} names={inOrder(mover, names)} />
            <Link href={positionPath(card.xgid)}>Open as a position</Link>
          </>
        )}
      </section>
    </div>
  );
}
