import type { MatchReport } from "barpoint";
import { ArrowUpDown, ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";

import { Board } from "../board/Board";
import { bySide, inOrder } from "../board/scene";
import { Table } from "../board/Table";
import { ask, facts } from "../engine/local";
import { LevelSelect } from "../judgement/LevelSelect";
import { Cost, severity } from "../judgement/marks";
import { useJudgement } from "../judgement/useJudgement";
import { Verdict } from "../judgement/Verdict";
import type { StoredMatch } from "../library/db";
import { shownNames } from "../library/players";
import { positionPath } from "../position/words";
import { StudyTools } from "../study/StudyTools";
import { IconButton, Select } from "../ui/controls";
import { capitalised, signed } from "../ui/format";
import { useKeyed } from "../ui/useKeyed";
import { useKeys } from "../ui/useKeys";
import { setBookmark, useBookmark } from "./bookmarks";
import { Chart } from "./Chart";
import { MoveList } from "./MoveList";
import { diceOf, type Step, wordsOf } from "./steps";

interface Props {
  match: StoredMatch;
  report: MatchReport;
  steps: Step[];
  step: Step;
  onSeek: (index: number) => void;
  heading: ReactNode;
  summary: ReactNode;
}

/** A match at one of its decisions. */
export function Review({ match, report, steps, step, onSeek, heading, summary }: Props): ReactNode {
  const { decision, noDouble } = step;
  const { near, erring } = useBookmark(match.id);
  const judgedAt = decision.level ?? report.level;
  const [level, setLevel] = useKeyed(step, judgedAt);
  const position = useMemo(() => ask("position", { position: decision.xgid }), [decision]);
  const played = decision.kind === "play" ? decision.played : undefined;
  const judgement = useJudgement({
    position,
    level,
    played,
    known: level === judgedAt && decision.kind === "play" ? decision : undefined,
  });

  const names = shownNames(match.names);
  const leftSide = near === 0 ? "near" : "far";
  const sideNames = bySide(leftSide, names);
  const mover = (decision.player === near) !== (decision.kind === "reply") ? "near" : "far";
  const game = report.games[step.game];

  const isError = ({ decision }: Step): boolean =>
    !!severity(decision.loss) && (erring ?? decision.player) === decision.player;
  const seeker = (target?: Step): (() => void) | undefined => target && (() => onSeek(target.index));
  const startOf = (game: number): Step | undefined => steps.find((step) => step.game === game);
  const go = {
    back: seeker(steps[step.index - 1]),
    on: seeker(steps[step.index + 1]),
    lastError: seeker(steps.slice(0, step.index).findLast(isError)),
    nextError: seeker(steps.slice(step.index + 1).find(isError)),
  };
  useKeys({
    ArrowLeft: go.back,
    ArrowRight: go.on,
    "Shift+ArrowLeft": go.lastError,
    "Shift+ArrowRight": go.nextError,
    PageUp: seeker(startOf(steps.findLast(({ game }) => game < step.game)?.game ?? step.game)),
    PageDown: seeker(steps.find(({ game }) => game > step.game)),
    Home: seeker(steps[0]),
    End: seeker(steps.at(-1)),
  });

  return (
    <div className="with-board review">
      <div>
        <Table
          position={position}
          mover={mover}
          names={sideNames}
          points={game && bySide(leftSide, game.score)}
        >
          <Board position={position} mover={mover} plays={judgement.drawn} />
        </Table>
        <div className="row toolbar stepper">
          <button
            aria-label="Previous error"
            title="Previous error (Shift+←)"
            disabled={!go.lastError}
            onClick={go.lastError}
          >
            <ChevronsLeft /> Error
          </button>
          <button aria-label="Previous move" title="Previous move (←)" disabled={!go.back} onClick={go.back}>
            <ChevronLeft />
          </button>
          <button aria-label="Next move" title="Next move (→)" disabled={!go.on} onClick={go.on}>
            <ChevronRight />
          </button>
          <button
            aria-label="Next error"
            title="Next error (Shift+→)"
            disabled={!go.nextError}
            onClick={go.nextError}
          >
            Error <ChevronsRight />
          </button>
          <IconButton
            label="Change sides"
            icon={ArrowUpDown}
            onClick={() => setBookmark(match.id, { near: 1 - near })}
          />
        </div>
        <Chart
          steps={steps}
          current={step}
          player={near}
          label={`Chance of winning the ${report.match_length ? "match" : "game"}: ${sideNames.near}`}
          onSeek={onSeek}
        />
      </div>
      <div className="stack panels">
        <section className="card stack moves" aria-label="Match">
          {heading}
          <div className="row fields">
            <Select
              label="Game"
              value={step.game}
              options={report.games.flatMap(({ score, decisions }, game) =>
                decisions.length ? [[game, `${game + 1}: at ${score.join("–")}`] as const] : [],
              )}
              onChange={(game) => seeker(startOf(game))?.()}
            />
            <Select
              label="Jump to errors of"
              value={erring}
              options={[
                [undefined, "Both players"],
                [0, names[0]],
                [1, names[1]],
              ]}
              onChange={(erring) => setBookmark(match.id, { erring })}
            />
          </div>
          <MoveList steps={steps} current={step} game={game} names={names} onSeek={onSeek} />
        </section>
        <section className="card stack decision" aria-label="Decision">
          <p role="status">
            <bdi>{names[decision.player]}</bdi>
            {diceOf(decision) ? ` rolled ${diceOf(decision)}` : ""}: <b>{wordsOf(decision)}</b>{" "}
            {decision.plays.length > 1 || decision.kind !== "play" ? (
              <Cost loss={decision.loss} />
            ) : (
              decision.played && "is forced"
            )}
            {level !== judgedAt && ` at ${judgedAt}`}
            {Math.abs(decision.normalised_luck ?? 0) >= facts.lucky && (
              <span className="soft"> · luck {signed(decision.normalised_luck ?? 0, 2)}</span>
            )}
          </p>
          <p className="soft">
            {capitalised(decision.type)}
            {decision.xg && (
              <>
                {" "}
                · XG: best <b>{decision.xg.best || "cannot move"}</b>, loss {decision.xg.loss.toFixed(3)}
              </>
            )}
          </p>
          <Verdict judgement={judgement} names={inOrder(mover, sideNames)}>
            <StudyTools position={position} play={judgement.selected?.play} level={level} />
          </Verdict>
          <div className="row fields">
            <LevelSelect label="Look at this decision at" value={level} onChange={setLevel} />
            <Link className="button" href={positionPath(decision.xgid)}>
              Open as a position
            </Link>
          </div>
          {noDouble && (
            <Link className="soft" href={positionPath(noDouble.xgid)}>
              Open the cube decision before this roll
            </Link>
          )}
        </section>
        {summary}
        <p className="soft keys">
          <kbd>←</kbd> <kbd>→</kbd> move by move, with <kbd>Shift</kbd> error by error; <kbd>Page Up</kbd>{" "}
          <kbd>Page Down</kbd> game by game.
        </p>
      </div>
    </div>
  );
}
