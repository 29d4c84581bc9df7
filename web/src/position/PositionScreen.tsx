import type { PositionInfo } from "barpoint";
import { Bookmark, Dices, Pencil, Share2, Undo2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useLocation } from "wouter";

import { MovingBoard } from "../board/MovingBoard";
import { inOrder, sideOf } from "../board/scene";
import { Table, useColourNames } from "../board/Table";
import { useMoving } from "../board/useMoving";
import { ask, attempt } from "../engine/local";
import { LevelSelect } from "../judgement/LevelSelect";
import { Cost } from "../judgement/marks";
import { useJudgement } from "../judgement/useJudgement";
import { Verdict } from "../judgement/Verdict";
import { useSettings } from "../settings";
import { StudyTools } from "../study/StudyTools";
import { Problem } from "../ui/controls";
import { useKeyed } from "../ui/useKeyed";
import { useKeys } from "../ui/useKeys";
import { Editor } from "./Editor";
import { PositionFields } from "./PositionFields";
import { RolloutPanel } from "./RolloutPanel";
import { SaveDialog } from "./SaveDialog";
import { partsOf } from "./setUp";
import { ShareDialog } from "./ShareDialog";
import { useRollout } from "./useRollout";
import { positionPath, question } from "./words";

const FIRST = "start 43";

interface Props {
  /** From the address, so it may be anything. */
  id?: string;
  hidesAnswer: boolean;
  /** What a first visit is offered. */
  welcome?: ReactNode;
}

export function PositionScreen({ id = FIRST, hidesAnswer, welcome }: Props): ReactNode {
  const [, navigate] = useLocation();
  const linked = useMemo(() => attempt("position", { position: id }), [id]);
  const position = useMemo(
    () => (linked instanceof Error ? ask("position", { position: FIRST }) : linked),
    [linked],
  );
  const { xgid } = position;
  const [opened, setOpened] = useKeyed<"editor" | "share" | "save" | undefined>(xgid, undefined);
  const [played, setPlayed] = useKeyed<string | undefined>(xgid, undefined);
  const [isRevealed, setRevealed] = useKeyed(xgid, false);
  const [level, setLevel] = useState(useSettings().level);
  const [moving, rollout, sideNames] = [useMoving(position), useRollout(xgid), useColourNames()];
  const isHidden = hidesAnswer && !isRevealed && !played;
  const judgement = useJudgement({
    position: isHidden ? undefined : position,
    level,
    played,
    known: rollout.result,
  });

  const mover = sideOf(position);
  const names = inOrder(mover, sideNames);
  const close = (): void => setOpened(undefined);
  const open = (next: PositionInfo): void => (close(), navigate(positionPath(next.xgid)));
  const { loss } = judgement;
  // The user takes the near seat: as the mover, or as the one who is doubled.
  const playOn = (): void =>
    navigate(
      `/play/${ask("set_up", { ...partsOf(position), doubled: position.doubled, seat: position.doubled ? "top" : "bottom" }).xgid}`,
    );
  useKeys({ Backspace: !opened && moving?.undo });

  if (opened === "editor")
    return <Editor start={position} names={sideNames} onDone={open} onCancel={close} />;
  return (
    <div className="with-board">
      <div>
        <Table position={position} pips={moving?.pips} mover={mover} names={sideNames}>
          <MovingBoard
            position={position}
            mover={mover}
            plays={judgement.drawn}
            moving={moving}
            onPlay={setPlayed}
          />
        </Table>
        <div className="row toolbar">
          <button onClick={() => setOpened("editor")}>
            <Pencil /> Set up
          </button>
          <button onClick={() => setOpened("share")}>
            <Share2 /> Share
          </button>
          <button onClick={() => setOpened("save")}>
            <Bookmark /> Save
          </button>
          <button onClick={playOn}>
            <Dices /> Play on
          </button>
        </div>
      </div>
      <div className="stack">
        {linked instanceof Error && (
          <Problem
            text={`This link is damaged: ${linked.message}. The opening position is shown in its place.`}
          />
        )}
        {welcome}
        <section className="card stack" aria-label="Analysis">
          <div className="row spread heading">
            <h1>{question(position, names)}</h1>
            <LevelSelect value={level} onChange={(level) => (rollout.discard(), setLevel(level))} />
          </div>
          {moving && position.legal_plays.length > 0 && (
            <div className="row spread">
              <p role="status" className={loss === undefined ? "soft" : undefined}>
                {loss === undefined ? (
                  "Move the checkers to have a play judged."
                ) : (
                  <>
                    <b>{played}</b> <Cost loss={loss} />
                  </>
                )}
              </p>
              {moving.hasMoved && (
                <button className="link" onClick={moving.reset}>
                  <Undo2 /> Put back
                </button>
              )}
            </div>
          )}
          {isHidden ? (
            <button className="primary" onClick={() => setRevealed(true)}>
              Show the answer
            </button>
          ) : (
            <Verdict
              judgement={{ ...judgement, select: (play) => (moving?.reset(), judgement.select(play)) }}
              names={names}
            >
              <StudyTools position={position} play={judgement.selected?.play} level={level} />
            </Verdict>
          )}
        </section>
        <section className="card stack" aria-label="Position">
          <PositionFields position={position} onChange={open} />
        </section>
        {!isHidden && (!position.dice || position.legal_plays.length > 0) && (
          <RolloutPanel rollout={rollout} judgement={judgement} />
        )}
      </div>
      {opened === "share" && (
        <ShareDialog
          position={position}
          mover={mover}
          names={names}
          findings={judgement.findings}
          onClose={close}
        />
      )}
      {opened === "save" && <SaveDialog xgid={xgid} onClose={close} />}
    </div>
  );
}
