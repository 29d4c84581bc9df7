import "./transcribe.css";

import { type ReactNode, useMemo, useRef, useState } from "react";

import { MovingBoard } from "../board/MovingBoard";
import { bySide, sideOf } from "../board/scene";
import { Table } from "../board/Table";
import { useMoving } from "../board/useMoving";
import { ask } from "../engine/local";
import { Editor } from "../position/Editor";
import { Problem, Select } from "../ui/controls";
import { tell } from "../ui/notices";
import { useKeyed } from "../ui/useKeyed";
import { EntryField } from "./EntryField";
import { Finish } from "./Finish";
import { ResultDialog } from "./ResultDialog";
import { Sheet } from "./Sheet";
import { read } from "./suggestions";
import {
  type Cursor,
  edited,
  endOf,
  kindOf,
  type Transcript,
  transcriptDraft,
  tried,
  unfinished,
  upTo,
} from "./transcript";

export function Transcribing({ transcript }: { transcript: Transcript }): ReactNode {
  const { names, games } = transcript;
  /** The entry that is being corrected, or before which one is being put in. */
  const [mending, setMending] = useState<Cursor & { inserts?: boolean }>();
  /** The game of the last entry, if that was a correction. */
  const [mended, setMended] = useState<number>();
  const [text, setText] = useState("");
  const [highlighted, setHighlighted] = useKeyed(text, 0);
  const [opened, setOpened] = useState<"gap" | "result">();
  const field = useRef<HTMLInputElement>(null);

  const whole = useMemo(() => ask("transcribe", transcript), [transcript]);
  const cursor = mending ?? endOf(transcript, whole);
  const [listed, setListed] = useKeyed(
    `${cursor.game} ${cursor.entry}`,
    mending?.game ?? mended ?? (cursor.entry ? cursor.game : Math.max(0, cursor.game - 1)),
  );
  const before = upTo(transcript, cursor);
  const state = ask("transcribe", before);
  const reading = read(before, state, text);
  const position = reading.rolled?.position ?? state.position;
  const moving = useMoving(reading.rolled?.position, cursor.entry);
  const steps = reading.suggestions[highlighted]?.steps;
  const mover = sideOf(position);
  const faulty = whole.games.findIndex(({ fault }) => fault);

  const open = unfinished(whole);

  function moveTo(place: Cursor | undefined): void {
    setMending(place);
    setText(place ? (games[place.game]?.[place.entry] ?? "") : "");
    setOpened(undefined);
    // On a phone, the keyboard would hide the board.
    if (matchMedia("(hover: hover)").matches)
      requestAnimationFrame(() => field.current?.focus({ preventScroll: true }));
  }

  function enter(entry: string): void {
    const { fault } = tried(before, entry);
    if (fault) return tell({ text: `That cannot be entered here: ${fault}.`, isError: true });
    setMended(mending?.game);
    const corrected = mending && !mending.inserts ? games[mending.game]?.[mending.entry] : undefined;
    // A gap or a result comes from a button, so it goes before an entry of another kind, which is kept.
    const replaces = corrected !== undefined && (!opened || kindOf(corrected) === opened);
    transcriptDraft.set(edited(transcript, cursor, Number(replaces), entry));
    moveTo(undefined);
  }

  function remove(): void {
    transcriptDraft.set(edited(transcript, cursor, 1));
    transcriptDraft.offerUndo("The entry is deleted.", () => transcriptDraft.set(transcript));
    moveTo(undefined);
  }

  function back(): void {
    const game = cursor.entry > 0 ? cursor.game : cursor.game - 1;
    if (game >= 0) moveTo({ game, entry: (cursor.entry || (games[game]?.length ?? 0)) - 1 });
  }

  const sideNames = bySide("far", names);
  if (opened === "gap") {
    return (
      <Editor
        start={{ ...position, dice: null }}
        names={sideNames}
        hasFixedRules
        onDone={({ xgid }) => enter(xgid)}
        onCancel={() => setOpened(undefined)}
      />
    );
  }
  const turn = names[Number(state.turn === "bottom")];
  const prompts: Partial<Record<typeof state.phase, string>> = {
    opening: `Game ${cursor.game + 1}: the opening roll, ${names[0]}'s die first`,
    doubled: `${turn}: take or pass`,
    beavered: `${turn}: take or pass`,
    over: state.winner ? "The match is over" : "The game is over",
  };

  return (
    <div className="with-board">
      <div>
        <Table
          position={position}
          pips={moving?.pips}
          mover={mover}
          names={sideNames}
          points={bySide("far", state.score)}
        >
          <MovingBoard
            position={position}
            mover={mover}
            plays={steps && [{ steps, isBest: true }]}
            moving={moving}
            onPlay={(play) => enter(`${reading.rolled?.dice} ${play}`)}
          />
        </Table>
        <p className="soft keys">
          Type the dice, and <kbd>Enter</kbd> takes the likeliest play. For another, use <kbd>↓</kbd>, type
          some of its points, or move the checkers. <kbd>D</kbd>, <kbd>T</kbd> and <kbd>P</kbd> are for the
          cube. <kbd>Backspace</kbd> goes back an entry.
        </p>
      </div>
      <div className="stack">
        <h1 className="unseen">Transcribing</h1>
        <section className="card stack" aria-label="Entry">
          <EntryField
            ref={field}
            label={`${mending ? (mending.inserts ? "Inserting. " : "Correcting. ") : ""}${prompts[state.phase] ?? `${turn} to roll`}`}
            text={text}
            reading={reading}
            highlighted={highlighted}
            onText={setText}
            onHighlight={setHighlighted}
            onEnter={enter}
            onBack={back}
            onEscape={() => moveTo(undefined)}
          />
          <div className="row">
            {mending && !mending.inserts && <button onClick={remove}>Delete</button>}
            {mending && !mending.inserts && (
              <button
                onClick={() => (moveTo(mending), setMending({ ...mending, inserts: true }), setText(""))}
              >
                Insert before
              </button>
            )}
            {mending && <button onClick={() => moveTo(undefined)}>Cancel</button>}
            <button disabled={state.phase === "over"} onClick={() => setOpened("gap")}>
              Skip a gap
            </button>
            <button disabled={state.phase === "over"} onClick={() => setOpened("result")}>
              End the game
            </button>
          </div>
        </section>
        {open >= 0 && (
          <Problem
            text={`Game ${open + 1} now has no result, so the next entries go there. Finish it, or end it.`}
          />
        )}
        {faulty >= 0 && (
          <Problem text={`An entry of game ${faulty + 1} no longer fits: ${whole.games[faulty]?.fault}.`}>
            <button onClick={() => moveTo({ game: faulty, entry: whole.games[faulty]?.entries.length ?? 0 })}>
              Fix it
            </button>
          </Problem>
        )}
        <section className="card stack" aria-label="Transcript">
          {games.length > 1 && (
            <Select
              label="Game"
              value={listed}
              options={games.map((_, game) => [game, String(game + 1)])}
              onChange={setListed}
            />
          )}
          <Sheet
            typed={games[listed] ?? []}
            game={whole.games[listed]}
            names={names}
            current={mending?.game === listed ? mending.entry : undefined}
            onPick={(entry) => moveTo({ game: listed, entry })}
          />
          <Finish
            transcript={transcript}
            mat={faulty < 0 && open < 0 && games.length ? whole.mat : undefined}
          />
        </section>
      </div>
      {opened === "result" && (
        <ResultDialog
          names={names}
          cube={position.cube}
          onEnter={enter}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  );
}
