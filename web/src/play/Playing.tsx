import type { MatchState } from "barpoint";
import { Lightbulb, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { Link } from "wouter";

import { MovingBoard } from "../board/MovingBoard";
import { bySide, inOrder, sideOf } from "../board/scene";
import { Table } from "../board/Table";
import { useMoving } from "../board/useMoving";
import { useJudgement } from "../judgement/useJudgement";
import { Verdict } from "../judgement/Verdict";
import { positionPath } from "../position/words";
import { useSettings } from "../settings";
import { Check, Dialog, Problem } from "../ui/controls";
import { capitalised } from "../ui/format";
import { type Cell, Scoresheet } from "../ui/Scoresheet";
import { useKeyed } from "../ui/useKeyed";
import { keepFocus, useKeys } from "../ui/useKeys";
import { DiceDialog } from "./DiceDialog";
import { type Game, gameDraft, stateOf, USER } from "./game";
import { Outcome } from "./Outcome";
import { news, prompt, turnsOf } from "./turns";
import { isUsersChoice, useOpponent } from "./useOpponent";
import { useTutor } from "./useTutor";

/** What the user can do now besides moving, the usual action first, each with its key. */
function choices({ phase, may_beaver }: MatchState): [action: string, key: string][] {
  if (phase === "to_roll")
    return [
      ["roll", "Enter"],
      ["double", "d"],
    ];
  if (phase === "to_play") return [];
  return [["take", "t"], ["pass", "p"], ...(may_beaver ? [["beaver", "b"] satisfies [string, string]] : [])];
}

export function Playing({ game, onNew }: { game: Game; onNew: () => void }): ReactNode {
  const state = useMemo(() => stateOf(game), [game]);
  const { position, phase } = state;
  const isChoosing = !game.closed && isUsersChoice(state);
  const moment = `${game.actions.length} ${position.xgid}`;
  const [opened, setOpened] = useState<"dice" | "resign">();
  const [wantsHint, setWantsHint] = useKeyed(moment, false);
  const moving = useMoving(isChoosing ? position : undefined, moment);
  const opponent = useOpponent(game, state);
  const tutor = useTutor(game, moving?.play);
  const hint = useJudgement({
    position: wantsHint && isChoosing ? position : undefined,
    level: useSettings().level,
    played: moving?.play ?? undefined,
  });

  // On a phone the reasons lie below the screen.
  const [wantsReasons, setWantsReasons] = useKeyed(`${moment} ${moving?.play}`, false);
  const hintCard = useRef<HTMLElement>(null);
  const showsReasons = wantsReasons && !!hint.findings && !!hint.explanation;
  useEffect(() => {
    if (showsReasons) hintCard.current?.querySelector(".reasons")?.scrollIntoView({ block: "nearest" });
  }, [showsReasons]);

  // The user's own play is on the board already.
  const advice = hint.selected?.play === moving?.play ? hint.findings?.plays?.[0] : hint.selected;

  const mover = sideOf(position);
  const names = bySide("far", game.start.names);
  const log = turnsOf(state.actions.slice(game.earlier));
  const cells = log.map(({ seat, roll, action }): Cell => ({
    column: Number(seat === USER),
    content: (
      <>
        {roll && <span className="roll">{roll}</span>}
        <span>{action}</span>
      </>
    ),
  }));

  const isOver = phase === "over" || !!game.closed;
  const available = isChoosing && !tutor.isBusy ? choices(state) : [];
  const finish = moving?.play && !tutor.isBusy ? () => tutor.propose(moving.play ?? "") : undefined;
  const takeBack = (): void =>
    gameDraft.set({
      ...game,
      actions: game.actions.slice(0, game.decisions.at(-1)),
      decisions: game.decisions.slice(0, -1),
    });
  const undo = moving?.hasMoved
    ? moving.undo
    : game.decisions.length && !game.closed && !state.winner
      ? takeBack
      : undefined;
  useKeys({
    Enter: finish,
    Backspace: undo,
    h: isChoosing && (() => setWantsHint(true)),
    ...Object.fromEntries(available.map(([action, key]) => [key, () => tutor.propose(action)])),
  });

  return (
    <div className="with-board" onMouseDown={keepFocus}>
      <div>
        <Table
          position={position}
          pips={moving?.pips}
          isOver={isOver}
          mover={mover}
          names={names}
          points={bySide("far", state.score)}
        >
          <MovingBoard
            position={position}
            mover={mover}
            plays={hint.drawn}
            moving={moving}
            onDice={
              finish ?? (phase === "to_roll" && available.length ? () => tutor.propose("roll") : undefined)
            }
          />
        </Table>
        <div className="row toolbar">
          <button disabled={!undo} onClick={undo}>
            <Undo2 /> Undo
          </button>
          <button disabled={!isChoosing} onClick={() => setWantsHint(true)}>
            <Lightbulb /> Hint
          </button>
          {available.toReversed().map(([action, key]) => (
            <button
              key={action}
              className={key === "Enter" ? "primary main" : "main"}
              onClick={() => tutor.propose(action)}
            >
              {capitalised(action)}
            </button>
          ))}
          {!available.length && !isOver && (
            <button className="primary main" disabled={!finish} onClick={finish}>
              Done
            </button>
          )}
        </div>
      </div>
      <div className="stack">
        <h1 className="unseen">Playing against Barpoint</h1>
        {opponent.error && (
          <Problem text={opponent.error.message}>
            <button onClick={opponent.retry}>Try again</button>
          </Problem>
        )}
        {tutor.warning && (
          <section className="stack" aria-label="Tutor">
            <Problem
              text={`${tutor.warning.action} is a blunder: it loses ${tutor.warning.loss.toFixed(3)}.`}
            />
            <div className="row">
              <button className="primary" onClick={() => (tutor.dismiss(), moving?.reset())}>
                Think again
              </button>
              <button onClick={() => (setWantsHint(true), setWantsReasons(true))}>Show why</button>
              <button onClick={tutor.insist}>Do it anyway</button>
            </div>
          </section>
        )}
        {isOver ? (
          <Outcome game={game} state={state} onNew={onNew} />
        ) : (
          <p className="card" role="status">
            {news(log)} <b>{prompt(state)}</b>
          </p>
        )}
        {wantsHint && isChoosing && (
          <section ref={hintCard} className="card stack" aria-label="Hint">
            <Verdict
              judgement={{
                ...hint,
                drawn: moving?.hasMoved ? [] : hint.drawn,
                select: (play) => (play !== moving?.play && moving?.reset(), hint.select(play)),
              }}
              names={inOrder(mover, names)}
            >
              {advice && (
                <button onClick={() => moving?.make(advice.steps)}>Make the play {advice.play}</button>
              )}
            </Verdict>
          </section>
        )}
        <section className="card stack" aria-label="Match">
          <Scoresheet names={game.start.names} cells={cells} />
          <Check
            label="Tutor: warn me before a blunder"
            value={game.hasTutor}
            onChange={(hasTutor) => gameDraft.set({ ...game, hasTutor })}
          />
          <div className="row">
            <button
              disabled={!isChoosing || !["to_roll", "to_play"].includes(phase)}
              onClick={() => setOpened("resign")}
            >
              Resign
            </button>
            <button onClick={() => setOpened("dice")}>Check the dice</button>
            <button onClick={onNew}>New game</button>
            {!isOver && <Link href={positionPath(position.xgid)}>Open as a position</Link>}
          </div>
        </section>
        <p className="soft keys">
          <kbd>Enter</kbd> roll or done, <kbd>Backspace</kbd> undo, <kbd>H</kbd> hint, <kbd>D</kbd> double,{" "}
          <kbd>T</kbd> take, <kbd>P</kbd> pass, <kbd>B</kbd> beaver. Tap a checker twice to move it by the
          larger die, and the dice to finish.
        </p>
      </div>
      {opened === "dice" && <DiceDialog game={game} state={state} onClose={() => setOpened(undefined)} />}
      {opened === "resign" && (
        <Dialog title="Resign this game" onClose={() => setOpened(undefined)}>
          <p>Barpoint plays on if it expects to win more than you offer.</p>
          <div className="row">
            {["single", "gammon", "backgammon"].map((size) => (
              <button key={size} onClick={() => (setOpened(undefined), tutor.propose(`resign ${size}`))}>
                {capitalised(size)}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}
