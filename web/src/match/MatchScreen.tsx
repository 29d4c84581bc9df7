import "./match.css";

import type { MatchReport } from "barpoint";
import { useLiveQuery } from "dexie-react-hooks";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Link } from "wouter";

import { analyseAgain, resumeAnalysing, useQueue } from "../library/analysing";
import { db, type StoredMatch } from "../library/db";
import { shownNames, title } from "../library/players";
import { unpack } from "../library/reports";
import { Problem } from "../ui/controls";
import { matchLength } from "../ui/format";
import { setBookmark, useBookmark } from "./bookmarks";
import { Review } from "./Review";
import { stepsOf } from "./steps";
import { Summary } from "./Summary";

function useReport(id: string): MatchReport | Error | undefined {
  const stored = useLiveQuery(() => db.reports.get(id), [id]);
  const [report, setReport] = useState<MatchReport | Error>();
  useEffect(() => void (stored && unpack(stored.bytes).then(setReport, setReport)), [stored]);
  return report;
}

export function MatchScreen({ id }: { id: string }): ReactNode {
  const match = useLiveQuery(async () => (await db.matches.get(id)) ?? null, [id]);
  const report = useReport(id);
  const steps = useMemo(() => (report && !(report instanceof Error) ? stepsOf(report) : []), [report]);
  const index = useBookmark(id).step;
  useEffect(() => useQueue.setState({ first: id }), [id]);

  if (match === undefined) return null;
  if (match === null) {
    return (
      <div className="narrow stack">
        <h1>No such match</h1>
        <p>
          This browser's library does not have it. A link to a match works only where it was made, so pass on
          its file instead.
        </p>
        <Link href="/match">Open a match</Link>
      </div>
    );
  }

  const heading = <Heading match={match} />;
  if (!report || report instanceof Error)
    return (
      <div className="narrow card stack">
        {heading}
        <Waiting match={match} isDamaged={!!report} />
      </div>
    );
  const [step, summary] = [steps[index] ?? steps[0], <Summary key="summary" match={match} report={report} />];
  if (!step)
    return (
      <div className="narrow stack">
        {heading}
        <p>It has no decision to look at.</p>
        {summary}
      </div>
    );
  return (
    <Review
      match={match}
      report={report}
      steps={steps}
      step={step}
      onSeek={(step) => setBookmark(id, { step })}
      heading={heading}
      summary={summary}
    />
  );
}

function Heading({ match }: { match: StoredMatch }): ReactNode {
  const ratings = match.analysis?.players.map(({ pr, decisions }) => (decisions ? pr.toFixed(1) : "–"));
  const [left, right] = shownNames(match.names);
  return (
    <div>
      <div className="row spread">
        <h1 aria-label={title(match)}>
          <bdi>{left}</bdi> <span className="soft">v</span> <bdi>{right}</bdi>
        </h1>
        <Link className="soft" href="/match">
          Open another
        </Link>
      </div>
      <p className="soft">
        {[
          `${matchLength(match.length)}, ${match.score.join("–")}`,
          ratings && `PR ${ratings.join(" v ")}`,
          match.event,
          match.date,
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </div>
  );
}

function Waiting({ match, isDamaged }: { match: StoredMatch; isDamaged: boolean }): ReactNode {
  const { isPaused, failures } = useQueue();
  const failure = failures[match.id];
  if (match.deleted && !match.analysis)
    return <p>It is in the library's trash, and has not been analysed.</p>;
  if (failure)
    return (
      <Problem text={failure}>
        <button onClick={resumeAnalysing}>Try again</button>
      </Problem>
    );
  if (match.wanted && isPaused)
    return (
      <div>
        <button className="primary" onClick={resumeAnalysing}>
          Go on analysing
        </button>
      </div>
    );
  if (match.wanted) return <p role="status">Analysing at {match.wanted}…</p>;
  if (match.analysis && !isDamaged) return null;
  return (
    <Problem text="Its analysis cannot be read.">
      <button onClick={() => void analyseAgain(match.id, match.analysis?.level ?? "2-ply")}>
        Analyse again
      </button>
    </Problem>
  );
}
