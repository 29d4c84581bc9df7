// Generated from Barpoint's Rust types by scripts/generate.py.

/**
 * How hard to think.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Level".
 */
export type Level =
  "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
/**
 * The way in which an error went wrong. They come in opposite pairs.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Habit".
 */
export type Habit =
  | "too timid with the cube"
  | "too quick with the cube"
  | "passes too much"
  | "takes too much"
  | "hits too little"
  | "hits too much"
  | "stays back too long"
  | "runs too early"
  | "holds too few points"
  | "clings to points"
  | "plays too safe"
  | "leaves too many shots";
/**
 * One of the two players, whoever is on roll.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Seat".
 */
export type Seat = "top" | "bottom";
/**
 * Who may turn the cube next.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "CubeOwner".
 */
export type CubeOwner = "centre" | "mover" | "opponent";
/**
 * What a decision is about.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "DecisionKind".
 */
export type DecisionKind = "play" | "double" | "reply";
/**
 * What a decision is about. A play has the first type whose rule holds for either player before it.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "DecisionType".
 */
export type DecisionType =
  | "race"
  | "containment"
  | "back game"
  | "bearing off against contact"
  | "opening"
  | "prime against prime"
  | "blitz"
  | "holding game"
  | "middle game"
  | "double"
  | "redouble"
  | "take";
/**
 * What a game is waiting for.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Phase".
 */
export type Phase = "opening" | "to_roll" | "to_play" | "doubled" | "beavered" | "resigned" | "over";

/**
 * Barpoint's commands, each with the type of its request and of its response.
 */
export interface Commands {
  analyze: {
    request: AnalyzeRequest;
    response: Analysis;
  };
  cards: {
    request: CardsRequest;
    response: Cards;
  };
  convert: {
    request: ConvertRequest;
    response: Converted;
  };
  eval: {
    request: EvalRequest;
    response: Answer;
  };
  explain: {
    request: ExplainRequest;
    response: Explanation1;
  };
  extend: {
    request: ExtendRequest;
    response: Rollout;
  };
  move: {
    request: MoveRequest;
    response: PartPlayed;
  };
  play: {
    request: PlayRequest;
    response: MatchState;
  };
  position: {
    request: PositionRequest;
    response: PositionInfo1;
  };
  progress: {
    request: ProgressRequest;
    response: Progress;
  };
  rollout: {
    request: RolloutRequest;
    response: Rollout;
  };
  rolls: {
    request: RollsRequest;
    response: RollTable;
  };
  scores: {
    request: ScoresRequest;
    response: ScoreTable;
  };
  set_up: {
    request: SetUpRequest;
    response: PositionInfo1;
  };
  transcribe: {
    request: TranscribeRequest;
    response: Transcribed;
  };
}
/**
 * Grades every decision in a match file.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "AnalyzeRequest".
 */
export interface AnalyzeRequest {
  /**
   * Or any match file, `.xg` and `.xgp` included, in Base64.
   */
  base64?: string | null;
  /**
   * Whether they allowed beavers, whatever the file says.
   */
  beavers?: boolean | null;
  /**
   * The games were played without the cube.
   */
  cubeless?: boolean;
  /**
   * Also give a web page with every error.
   */
  html?: boolean;
  /**
   * Whether money games had the Jacoby rule, whatever the file says.
   */
  jacoby?: boolean | null;
  /**
   * How hard to think. The default is 2-ply, with a second look at each error at `deep`.
   */
  level?: Level | null;
  /**
   * The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
   */
  ply?: number | null;
  /**
   * The text of a `.mat`, `.txt` or `.sgf` file.
   */
  text?: string | null;
}
/**
 * The analysis of a match file.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Analysis".
 */
export interface Analysis {
  /**
   * The web page, if it was asked for.
   */
  html: string | null;
  /**
   * A report for each match or money session in it.
   */
  matches: MatchReport[];
}
/**
 * The analysis of a match or a money session.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "MatchReport".
 */
export interface MatchReport {
  /**
   * When it was played, such as `2020-01-31`, if that is known.
   */
  date: string | null;
  /**
   * Every decision that lost 0.02 or more, worst first.
   */
  errors: Mistake[];
  /**
   * The tournament or other occasion, if that is known.
   */
  event: string | null;
  /**
   * The last score, capped at the match length.
   *
   * @minItems 2
   * @maxItems 2
   */
  final_score: [number, number];
  /**
   * Whether the match was played to its end.
   */
  finished: boolean;
  /**
   * The games.
   */
  games: GameReport[];
  /**
   * Plays that broke the rules. They are not graded.
   */
  illegal_plays: IllegalPlay[];
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * The points needed to win, or 0 for money.
   */
  match_length: number;
  /**
   * The checksum of the model that analysed it.
   */
  model: string;
  /**
   * What had to be assumed, and what is odd about the file.
   */
  notes: string[];
  /**
   * How each player did.
   *
   * @minItems 2
   * @maxItems 2
   */
  players: [PlayerReport, PlayerReport];
  /**
   * The rolls that it looks ahead.
   */
  ply: number;
  /**
   * The level at which each error was looked at again before it was charged, if any.
   */
  second_look?: Level | null;
}
/**
 * A decision that lost equity.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Mistake".
 */
export interface Mistake {
  /**
   * What he should have done.
   */
  best: string;
  /**
   * Its place among the `decisions` of that game, from 0.
   */
  decision: number;
  /**
   * The game, from 1.
   */
  game: number;
  /**
   * The way in which it went wrong, if that has a name.
   */
  habit: Habit | null;
  /**
   * `play`, `missed double`, `wrong double`, `wrong take`, `missed beaver` or `wrong pass`.
   */
  kind: "play" | "missed double" | "wrong double" | "wrong take" | "missed beaver" | "wrong pass";
  /**
   * The line of the file, or the record of an `.xg` file; 0 without a file.
   */
  line: number;
  /**
   * The normalised equity lost.
   */
  loss: number;
  /**
   * What he did.
   */
  played: string;
  /**
   * Who erred, 0 or 1.
   */
  player: number;
  /**
   * Why, weightiest first.
   */
  reasons: Reason[];
  /**
   * The number of the roll in that game, from 1; for a cube action, of the next roll.
   */
  roll: number;
  /**
   * The decision, with the player on roll at the bottom.
   */
  xgid: string;
}
/**
 * One measured fact behind a verdict.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Reason".
 */
export interface Reason {
  /**
   * The play that the best one is compared with, if any.
   */
  against?: string | null;
  /**
   * What was measured, such as `shots` or `take_point`.
   */
  term:
    | "hits"
    | "tempo"
    | "race"
    | "shots"
    | "exposure"
    | "duplication"
    | "attacked"
    | "blots"
    | "pay_now"
    | "pay_later"
    | "next_turn"
    | "clearing"
    | "points_made"
    | "points_given_up"
    | "builders"
    | "aim"
    | "zone"
    | "stacks"
    | "spares"
    | "buried"
    | "prime"
    | "escapes"
    | "dances"
    | "their_anchor"
    | "anchor"
    | "split"
    | "back_checkers"
    | "staying"
    | "freedom"
    | "connectivity"
    | "timing"
    | "contact"
    | "borne_off"
    | "crossovers"
    | "outside"
    | "wastage"
    | "gammons"
    | "score"
    | "jacoby"
    | "replies"
    | "equal"
    | "forced"
    | "unexplained"
    | "take_point"
    | "market_losers"
    | "too_good"
    | "free_double"
    | "beaver"
    | "no_cube"
    | "pips"
    | "keith"
    | "isight";
  /**
   * The fact as a sentence.
   */
  text: string;
  /**
   * Its figures. Where two plays are compared, the best play's comes first.
   */
  values: number[];
  /**
   * The equity that it is measured to be worth to the best play. It is negative, or -0, where it speaks for the other.
   */
  worth?: number | null;
}
/**
 * One game.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "GameReport".
 */
export interface GameReport {
  /**
   * After each play, the left player's chance of winning the match, or for money the game.
   */
  chances: number[];
  /**
   * Whether it is the Crawford game.
   */
  crawford: boolean;
  /**
   * Every decision, in order, forced and obvious ones included.
   */
  decisions: Decision[];
  /**
   * His points as the file gives them.
   */
  points: number;
  /**
   * Whether the loser resigned.
   */
  resigned: boolean;
  /**
   * The score before it.
   *
   * @minItems 2
   * @maxItems 2
   */
  score: [number, number];
  /**
   * What stopped its grading early, if anything did.
   */
  slip: Slip | null;
  /**
   * Who won, 0 or 1, if it ended.
   */
  winner: number | null;
}
/**
 * One decision with its candidates.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Decision".
 */
export interface Decision {
  /**
   * What was best.
   */
  best: string;
  /**
   * Whether it counts as a decision in his PR.
   */
  counts: boolean;
  /**
   * For the cube, the doubler's equities. Far from a double they are those of 0-ply.
   */
  cube: CubeAction | null;
  /**
   * What about.
   */
  kind: "play" | "double" | "reply";
  /**
   * The level of its second look, if it had one.
   */
  level?: Level | null;
  /**
   * The normalised equity lost.
   */
  loss: number;
  /**
   * For a play, the luck of its roll: in points, or in a match as a share of winning it.
   */
  luck: number | null;
  /**
   * The same in normalised equity.
   */
  normalised_luck: number | null;
  /**
   * What he did; empty for a dance.
   */
  played: string;
  /**
   * Who decided, 0 or 1.
   */
  player: number;
  /**
   * For a play, the five best and the one that he made.
   */
  plays: RankedPlay[];
  /**
   * The number of the roll in its game, from 1; for a cube action, of the next roll.
   */
  roll: number;
  /**
   * Its type.
   */
  type:
    | "race"
    | "containment"
    | "back game"
    | "bearing off against contact"
    | "opening"
    | "prime against prime"
    | "blitz"
    | "holding game"
    | "middle game"
    | "double"
    | "redouble"
    | "take";
  /**
   * eXtreme Gammon's verdict, if an `.xg` file holds one.
   */
  xg: XgVerdict | null;
  /**
   * The position, with the player on roll at the bottom.
   */
  xgid: string;
}
/**
 * The right cube action, with the equities of the player on roll.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "CubeAction".
 */
export interface CubeAction {
  /**
   * All this in words, such as `double, take`.
   */
  action: string;
  /**
   * Whether the opponent should beaver, if doubled.
   */
  beaver: boolean;
  /**
   * In a rollout, the chance that the less sure of `double` and `take` is right.
   */
  confidence?: number | null;
  /**
   * Whether he should double.
   */
  double: boolean;
  /**
   * In a rollout, the 95% interval of what doubling gains against the right reply.
   *
   * @minItems 2
   * @maxItems 2
   */
  double_ci95?: [number, number] | null;
  /**
   * If he doubles and the opponent passes: always 1.
   */
  double_pass: number;
  /**
   * If he doubles and the opponent plainly takes.
   */
  double_take: number;
  /**
   * If he rolls without doubling.
   */
  no_double: number;
  /**
   * In a rollout, the standard error of `no_double`.
   */
  standard_error?: number | null;
  /**
   * Whether the opponent should take or beaver, if doubled.
   */
  take: boolean;
  /**
   * In a rollout, the 95% interval of `double_take` less `double_pass`.
   *
   * @minItems 2
   * @maxItems 2
   */
  take_ci95?: [number, number] | null;
  /**
   * In a rollout, the standard error of `double_take`.
   */
  take_standard_error?: number | null;
  /**
   * Whether he should play on for a gammon rather than cash.
   */
  too_good: boolean;
}
/**
 * A play, judged for the player who makes it.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "RankedPlay".
 */
export interface RankedPlay {
  /**
   * In a rollout, the chance that the first play is truly no worse than this one. For the first
   * play: than its closest rival.
   */
  confidence?: number | null;
  /**
   * The equity without the cube.
   */
  cubeless_equity: number;
  /**
   * In a rollout, the 95% interval of its equity less the first play's.
   *
   * @minItems 2
   * @maxItems 2
   */
  difference_ci95?: [number, number] | null;
  /**
   * The equity that plays are ranked by.
   */
  equity: number;
  /**
   * The play in standard notation, such as `8/5 6/5`.
   */
  play: string;
  /**
   * The depth that this play was judged at.
   */
  ply: number;
  /**
   * The GNU Backgammon Position ID after it, with the opponent on roll.
   */
  position_id: string;
  probabilities: Probabilities;
  /**
   * At `deep` and `best`, any short trials that it got on top of that.
   */
  short_trials?: number | null;
  /**
   * In a rollout, the standard error of `equity`.
   */
  standard_error?: number | null;
  /**
   * One step for each die, in an order in which they can be played.
   */
  steps: Move[];
}
/**
 * How the game would end after it.
 */
export interface Probabilities {
  /**
   * The chance of losing a backgammon.
   */
  lose_backgammon: number;
  /**
   * The chance of losing a gammon or a backgammon.
   */
  lose_gammon: number;
  /**
   * The chance of any win.
   */
  win: number;
  /**
   * The chance of winning a backgammon.
   */
  win_backgammon: number;
  /**
   * The chance of winning a gammon or a backgammon.
   */
  win_gammon: number;
}
/**
 * One checker moved by one die, in the mover's numbering.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Move".
 */
export interface Move {
  /**
   * The point it reaches; 0 is off.
   */
  end: number;
  /**
   * Whether it hits a blot there.
   */
  hits: boolean;
  /**
   * The point it leaves; 25 is the bar.
   */
  start: number;
}
/**
 * What eXtreme Gammon made of a decision.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "XgVerdict".
 */
export interface XgVerdict {
  /**
   * What it found best.
   */
  best: string;
  /**
   * The equity that it charged.
   */
  loss: number;
}
/**
 * An entry that cannot be read or cannot have happened. The rest of its game is not graded.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Slip".
 */
export interface Slip {
  /**
   * What is wrong.
   */
  cause: string;
  /**
   * The line of the file, or the record of an `.xg` file.
   */
  line: number;
  /**
   * The last position that is known.
   */
  xgid: string;
}
/**
 * A play that broke the rules.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "IllegalPlay".
 */
export interface IllegalPlay {
  /**
   * The rule that it broke.
   */
  cause: string;
  /**
   * The game, from 1.
   */
  game: number;
  /**
   * The line of the file, or the record of an `.xg` file.
   */
  line: number;
  /**
   * Who made it, 0 or 1.
   */
  player: number;
  /**
   * The position and the roll.
   */
  xgid: string;
}
/**
 * One player's figures.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "PlayerReport".
 */
export interface PlayerReport {
  /**
   * Those of them that lost 0.08 or more.
   */
  blunders: number;
  checker: Tally;
  /**
   * The rolls that he played, forced plays and dances included.
   */
  checker_plays: number;
  cube: Tally1;
  /**
   * His decisions, forced and obvious ones left out.
   */
  decisions: number;
  /**
   * His doubles and redoubles.
   */
  doubles: number;
  /**
   * His decisions that lost 0.02 or more.
   */
  errors: number;
  /**
   * The luck of his own rolls: in points, or in a match as a share of winning it.
   */
  luck: number;
  /**
   * The result less his luck and plus his opponent's. A game that was resigned, or has a slip,
   * counts as what its last graded position was worth.
   */
  luck_adjusted_result: number;
  /**
   * His takes that should have been beavers.
   */
  missed_beavers: number;
  /**
   * The times that he should have doubled.
   */
  missed_doubles: number;
  /**
   * His name in the file.
   */
  name: string;
  /**
   * 500 times the equity that he lost for each decision; 0 with no decision.
   */
  pr: number;
  /**
   * His net points, or in a match his chance of winning it when the file ends.
   */
  result: number;
  /**
   * His decisions by type, which `progress` adds up.
   */
  types: TypeTally[];
  /**
   * The times that he should not have.
   */
  wrong_doubles: number;
  /**
   * His passes that were wrong.
   */
  wrong_passes: number;
  /**
   * His takes and beavers that were wrong.
   */
  wrong_takes: number;
}
/**
 * The same for his plays alone.
 */
export interface Tally {
  /**
   * The decisions that count.
   */
  decisions: number;
  /**
   * The normalised equity lost.
   */
  equity_lost: number;
  /**
   * 500 times `equity_lost` for each decision; 0 with no decision.
   */
  pr: number;
}
/**
 * The same for his cube actions alone.
 */
export interface Tally1 {
  /**
   * The decisions that count.
   */
  decisions: number;
  /**
   * The normalised equity lost.
   */
  equity_lost: number;
  /**
   * 500 times `equity_lost` for each decision; 0 with no decision.
   */
  pr: number;
}
/**
 * A player's decisions of one type in one match.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "TypeTally".
 */
export interface TypeTally {
  /**
   * Those that count.
   */
  decisions: number;
  /**
   * The normalised equity lost.
   */
  equity_lost: number;
  /**
   * His errors among them, by the way in which they went wrong.
   */
  habits: HabitTally[];
  /**
   * The sum of each loss squared.
   */
  squares: number;
  /**
   * Their type.
   */
  type:
    | "race"
    | "containment"
    | "back game"
    | "bearing off against contact"
    | "opening"
    | "prime against prime"
    | "blitz"
    | "holding game"
    | "middle game"
    | "double"
    | "redouble"
    | "take";
}
/**
 * The errors of one habit.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "HabitTally".
 */
export interface HabitTally {
  /**
   * What they lost.
   */
  equity_lost: number;
  /**
   * The decisions that lost 0.02 or more in this way.
   */
  errors: number;
  /**
   * The way in which an error went wrong. They come in opposite pairs.
   */
  habit:
    | "too timid with the cube"
    | "too quick with the cube"
    | "passes too much"
    | "takes too much"
    | "hits too little"
    | "hits too much"
    | "stays back too long"
    | "runs too early"
    | "holds too few points"
    | "clings to points"
    | "plays too safe"
    | "leaves too many shots";
}
/**
 * Makes a question of an error, and another of its twin, in which the same choice is right.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "CardsRequest".
 */
export interface CardsRequest {
  /**
   * How hard to think. The default is `deep`.
   */
  level?: Level | null;
  /**
   * What was chosen, as an error's `played`.
   */
  played: string;
  /**
   * The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
   */
  ply?: number | null;
  /**
   * The decision, as an error's `xgid`.
   */
  position: string;
}
/**
 * The questions that an error gave.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Cards".
 */
export interface Cards {
  /**
   * None if a deeper look finds it no error.
   */
  cards: Card[];
}
/**
 * A question with its answer.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Card".
 */
export interface Card {
  /**
   * The answer: a play, `double`, `no double`, `take`, `pass` or `beaver`.
   */
  best: string;
  /**
   * In a twin, how it differs from the position of his error.
   */
  change: string | null;
  explanation: Explanation;
  /**
   * What is asked: a play, whether to double, or the reply to a double.
   */
  kind: "play" | "double" | "reply";
  /**
   * What that loses.
   */
  loss: number;
  /**
   * The tempting answer: the player's own, or in a twin the one that was right for him.
   */
  wrong: string;
  /**
   * The decision, with the player on roll at the bottom.
   */
  xgid: string;
}
/**
 * The equities and the reasons.
 */
export interface Explanation {
  /**
   * The cube action, before the roll.
   */
  cube: CubeAction | null;
  /**
   * All that the plays differ in, including what is worth too little here to be a reason.
   */
  differences: Reason[];
  /**
   * Nearby decisions in which the first play that it is compared with is right, or the other cube action.
   */
  flips: Flip[];
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * The best play, and then those that it is compared with. Empty for a cube action.
   */
  plays: RankedPlay[];
  /**
   * The rolls that it looks ahead.
   */
  ply: number;
  /**
   * The reasons, for each comparison the weightiest first.
   */
  reasons: Reason[];
  /**
   * The position.
   */
  xgid: string;
}
/**
 * A nearby decision in which the other choice is right.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Flip".
 */
export interface Flip {
  /**
   * The choice that is right there.
   */
  best: string;
  /**
   * How it differs, in words. Points are numbered for the player on roll.
   */
  change: string;
  /**
   * The equity by which it there beats the choice that is right here.
   */
  margin: number;
  /**
   * The decision.
   */
  xgid: string;
}
/**
 * Turns any match file into `.mat` text.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "ConvertRequest".
 */
export interface ConvertRequest {
  /**
   * Or any match file, `.xg` and `.xgp` included, in Base64.
   */
  base64?: string | null;
  /**
   * Whether they allowed beavers, whatever the file says.
   */
  beavers?: boolean | null;
  /**
   * Whether money games had the Jacoby rule, whatever the file says.
   */
  jacoby?: boolean | null;
  /**
   * The text of a `.mat`, `.txt` or `.sgf` file.
   */
  text?: string | null;
}
/**
 * A match file as `.mat` text.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Converted".
 */
export interface Converted {
  /**
   * The text of each match or money session in it.
   */
  matches: string[];
  /**
   * A sentence for each game that could not be read to its end.
   */
  slips: string[];
  /**
   * What each match is.
   */
  summaries: MatchSummary[];
}
/**
 * What a list of matches would say of one. Pairs list the left player first.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "MatchSummary".
 */
export interface MatchSummary {
  /**
   * When it was played, such as `2020-01-31`, if that is known.
   */
  date: string | null;
  /**
   * The tournament or other occasion, if that is known.
   */
  event: string | null;
  /**
   * The same for every copy of the match, whatever its format.
   */
  fingerprint: string;
  /**
   * The points needed to win, or 0 for money.
   */
  length: number;
  /**
   * The players.
   *
   * @minItems 2
   * @maxItems 2
   */
  names: [string, string];
  /**
   * If it is no match but a single position, its XGID.
   */
  position: string | null;
  /**
   * The last score, capped at the match length.
   *
   * @minItems 2
   * @maxItems 2
   */
  score: [number, number];
}
/**
 * Ranks the plays of a roll, or gives the cube action.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "EvalRequest".
 */
export interface EvalRequest {
  /**
   * Judge as if there were no cube.
   */
  cubeless?: boolean;
  /**
   * How hard to think. The default is 2-ply.
   */
  level?: Level | null;
  /**
   * Plays to list besides those.
   */
  plays?: string[];
  /**
   * The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
   */
  ply?: number | null;
  /**
   * An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
   */
  position: string;
  /**
   * The plays to list; 0 lists all. The default is 5.
   */
  top?: number | null;
}
/**
 * A position judged: with dice its plays, and without them its chances and cube action.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Answer".
 */
export interface Answer {
  /**
   * The cube action, if he may double.
   */
  cube?: CubeAction | null;
  /**
   * The equity without the cube.
   */
  cubeless_equity?: number;
  /**
   * The equity with right cube play.
   */
  equity?: number;
  /**
   * The position as a GNU Backgammon ID.
   */
  gnubg_id: string;
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * With dice: the plays, best first; none if no checker can move.
   */
  plays?: RankedPlay[] | null;
  /**
   * The rolls that it looks ahead.
   */
  ply: number;
  probabilities?: Probabilities1;
  /**
   * At `deep` and `best`, any short trials that it got.
   */
  short_trials?: number | null;
  /**
   * In a rollout, the standard error of the equity of not doubling.
   */
  standard_error?: number | null;
  /**
   * The position as an XGID.
   */
  xgid: string;
}
/**
 * How the game would end without the cube.
 */
export interface Probabilities1 {
  /**
   * The chance of losing a backgammon.
   */
  lose_backgammon: number;
  /**
   * The chance of losing a gammon or a backgammon.
   */
  lose_gammon: number;
  /**
   * The chance of any win.
   */
  win: number;
  /**
   * The chance of winning a backgammon.
   */
  win_backgammon: number;
  /**
   * The chance of winning a gammon or a backgammon.
   */
  win_gammon: number;
}
/**
 * Says why a play or a cube action is right.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "ExplainRequest".
 */
export interface ExplainRequest {
  /**
   * Judge as if there were no cube.
   */
  cubeless?: boolean;
  /**
   * How hard to think. The default is 2-ply.
   */
  level?: Level | null;
  /**
   * Leave out the flips, which take most of the time.
   */
  no_flips?: boolean;
  /**
   * The plays to compare with the best. The default is the second best.
   */
  plays?: string[];
  /**
   * The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
   */
  ply?: number | null;
  /**
   * An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
   */
  position: string;
}
/**
 * A verdict with its reasons.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Explanation".
 */
export interface Explanation1 {
  /**
   * The cube action, before the roll.
   */
  cube: CubeAction | null;
  /**
   * All that the plays differ in, including what is worth too little here to be a reason.
   */
  differences: Reason[];
  /**
   * Nearby decisions in which the first play that it is compared with is right, or the other cube action.
   */
  flips: Flip[];
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * The best play, and then those that it is compared with. Empty for a cube action.
   */
  plays: RankedPlay[];
  /**
   * The rolls that it looks ahead.
   */
  ply: number;
  /**
   * The reasons, for each comparison the weightiest first.
   */
  reasons: Reason[];
  /**
   * The position.
   */
  xgid: string;
}
/**
 * Merges rollouts of one decision, and plays more trials.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "ExtendRequest".
 */
export interface ExtendRequest {
  /**
   * The `record` of each rollout.
   */
  records: RolloutRecord[];
  /**
   * Picks their dice. The default goes on with the lowest seed so far.
   */
  seed?: number | null;
  /**
   * The further games to play for each alternative; 0 only merges. The default is 1,296.
   */
  trials?: number | null;
  /**
   * Stop as soon as the verdict is 99.9% sure.
   */
  until_settled?: boolean;
}
/**
 * A rollout's settings, and the sums of its trials.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "RolloutRecord".
 */
export interface RolloutRecord {
  /**
   * Whether they played without the cube.
   */
  cubeless: boolean;
  judge: Judge;
  /**
   * Whether the luck was left in.
   */
  keep_luck: boolean;
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * The Position ID after each play; none without dice.
   */
  results: string[];
  /**
   * The trials of each seed.
   */
  seeds: RolloutSums[];
  /**
   * Whether games went on where the bear-off tables know the exact value.
   */
  to_the_end: boolean;
  /**
   * The rolls after which each game stopped.
   */
  truncate: number | null;
  /**
   * The version of this format: 1.
   */
  version: number;
  /**
   * The position.
   */
  xgid: string;
}
/**
 * Who played. For money, the match equity table is left out.
 */
export interface Judge {
  /**
   * The checksum of the match equity table's file, unless it is the built-in one.
   */
  match_table: string | null;
  /**
   * The model's checksum.
   */
  model: string;
}
/**
 * The first trials of one seed.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "RolloutSums".
 */
export interface RolloutSums {
  /**
   * For each alternative, the sums of the chances of its three wins and three losses.
   */
  chances: [number, number, number, number, number, number][];
  equities: Moments;
  /**
   * What picked their dice.
   */
  seed: number;
}
/**
 * Of each alternative's equity.
 */
export interface Moments {
  /**
   * The number of observations.
   */
  count: number;
  /**
   * The mean of each quantity.
   */
  means: number[];
  /**
   * Sums of products of deviations, row by row.
   */
  products: number[];
}
/**
 * What a rollout found.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Rollout".
 */
export interface Rollout {
  /**
   * The cube action, if he may double.
   */
  cube?: CubeAction | null;
  /**
   * The equity without the cube.
   */
  cubeless_equity?: number;
  /**
   * The equity with right cube play.
   */
  equity?: number;
  /**
   * The position as a GNU Backgammon ID.
   */
  gnubg_id: string;
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * With dice: the plays, best first.
   */
  plays: RankedPlay[];
  /**
   * The rolls that it looks ahead.
   */
  ply: number;
  probabilities?: Probabilities2;
  record: RolloutRecord1;
  /**
   * If it was to go on until the verdict was 99.9% sure, whether it got there.
   */
  settled?: boolean | null;
  /**
   * At `deep` and `best`, any short trials that it got.
   */
  short_trials?: number | null;
  /**
   * In a rollout, the standard error of the equity of not doubling.
   */
  standard_error?: number | null;
  /**
   * The games played for each alternative.
   */
  trials: number;
  /**
   * The position as an XGID.
   */
  xgid: string;
}
/**
 * How the game would end without the cube.
 */
export interface Probabilities2 {
  /**
   * The chance of losing a backgammon.
   */
  lose_backgammon: number;
  /**
   * The chance of losing a gammon or a backgammon.
   */
  lose_gammon: number;
  /**
   * The chance of any win.
   */
  win: number;
  /**
   * The chance of winning a backgammon.
   */
  win_backgammon: number;
  /**
   * The chance of winning a gammon or a backgammon.
   */
  win_gammon: number;
}
/**
 * A rollout's settings, and the sums of its trials.
 */
export interface RolloutRecord1 {
  /**
   * Whether they played without the cube.
   */
  cubeless: boolean;
  judge: Judge;
  /**
   * Whether the luck was left in.
   */
  keep_luck: boolean;
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * The Position ID after each play; none without dice.
   */
  results: string[];
  /**
   * The trials of each seed.
   */
  seeds: RolloutSums[];
  /**
   * Whether games went on where the bear-off tables know the exact value.
   */
  to_the_end: boolean;
  /**
   * The rolls after which each game stopped.
   */
  truncate: number | null;
  /**
   * The version of this format: 1.
   */
  version: number;
  /**
   * The position.
   */
  xgid: string;
}
/**
 * Makes part of a play, and says how it can go on.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "MoveRequest".
 */
export interface MoveRequest {
  /**
   * Any ID of a position with dice.
   */
  position: string;
  /**
   * The moves so far, one for each die. Whether they hit need not be right.
   */
  steps?: Move[];
}
/**
 * A play in the making.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "PartPlayed".
 */
export interface PartPlayed {
  /**
   * The 26 counts as they now stand, still seen by the player who is moving.
   */
  board: number[];
  /**
   * The dice that he has not used, the larger first.
   */
  dice_left: number[];
  /**
   * His pip count and his opponent's.
   *
   * @minItems 2
   * @maxItems 2
   */
  pips: [number, number];
  /**
   * The play in standard notation, once nothing more can move.
   */
  play: string | null;
  /**
   * One way for each checker to each place that it may reach. Moves of one die come first, the larger die's first of all.
   */
  routes: Move[][];
}
/**
 * Plays actions by the rules, and says where they lead and what the engine would do next.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "PlayRequest".
 */
export interface PlayRequest {
  /**
   * All that has happened, such as `roll 31`, `8/5 6/5`, `double`, `take` or `resign gammon`.
   */
  actions?: string[];
  /**
   * When it is played, such as `2020-01-31`.
   */
  date?: string | null;
  /**
   * The tournament or other occasion.
   */
  event?: string | null;
  /**
   * An action to judge, as the next one, without taking it.
   */
  judge?: string | null;
  /**
   * How hard to think. The default is 2-ply.
   */
  level?: Level | null;
  /**
   * The top and the bottom player's names.
   *
   * @minItems 2
   * @maxItems 2
   */
  names?: [string, string] | null;
  /**
   * The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
   */
  ply?: number | null;
  /**
   * Or a position to go on from, under the rules that it shows.
   */
  position?: string | null;
  /**
   * The rules of a new match. The default is plain money play.
   */
  rules?: Rules | null;
  /**
   * Leave `best` out, which spares the search.
   */
  rules_only?: boolean;
  /**
   * Picks the dice: `roll` alone then takes the next of them, and any other dice are refused.
   */
  seed?: number | null;
}
/**
 * The length of a match and its optional rules. The default is plain money play.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Rules".
 */
export interface Rules {
  /**
   * For money, how many tied opening rolls of a game double the stake.
   */
  automatic_doubles?: number;
  /**
   * For money, a doubled player may redouble at once and keep the cube.
   */
  beavers?: boolean;
  /**
   * In a match, nobody may double in the first game with one player at match point. It is on by default.
   */
  crawford?: boolean;
  /**
   * The cube's highest value; 1 plays without the cube.
   */
  cube_limit?: number | null;
  /**
   * After the Crawford game, nobody may double until both players have rolled twice.
   */
  holland?: boolean;
  /**
   * For money, gammons count only once the cube has been turned.
   */
  jacoby?: boolean;
  /**
   * The points needed to win, up to 64, or 0 for money.
   */
  length?: number;
  /**
   * Games start with four back checkers a side.
   */
  nackgammon?: boolean;
  /**
   * A beaver may be redoubled at once, and so may that redouble. It needs `beavers`.
   */
  raccoons?: boolean;
}
/**
 * Where a match in progress stands.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "MatchState".
 */
export interface MatchState {
  /**
   * The actions so far, in their standard spelling.
   */
  actions: Taken[];
  /**
   * The engine's action for him; none where he should roll, or the match is over.
   */
  best: string | null;
  /**
   * The result of the present game, once it is over.
   */
  ending: Ending | null;
  /**
   * The legal plays, if there are dice to play.
   */
  legal_plays: string[];
  /**
   * The equity that the action to `judge` would lose.
   */
  loss: number | null;
  /**
   * All games so far as `.mat` text.
   */
  mat: string;
  /**
   * Whether he may beaver or raccoon.
   */
  may_beaver: boolean;
  /**
   * Whether he may double.
   */
  may_double: boolean;
  /**
   * What the present game is waiting for. Once it is over, a roll opens the next.
   */
  phase: "opening" | "to_roll" | "to_play" | "doubled" | "beavered" | "resigned" | "over";
  position: PositionInfo;
  /**
   * The top and the bottom player's points.
   *
   * @minItems 2
   * @maxItems 2
   */
  score: [number, number];
  /**
   * Who must act.
   */
  turn: "top" | "bottom";
  /**
   * Who has won the match.
   */
  winner: Seat | null;
  /**
   * The present position.
   */
  xgid: string;
}
/**
 * An action that was taken.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Taken".
 */
export interface Taken {
  /**
   * Such as `roll 31`, `8/5 6/5` or `double`.
   */
  action: string;
  /**
   * By whom. An opening roll is that of the player who wins it.
   */
  seat: "top" | "bottom";
}
/**
 * The result of a game.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Ending".
 */
export interface Ending {
  /**
   * His points.
   */
  points: number;
  /**
   * Whether the loser resigned.
   */
  resigned: boolean;
  /**
   * Who won.
   */
  winner: "top" | "bottom";
}
/**
 * The same in its parts.
 */
export interface PositionInfo {
  /**
   * Whether beavers are allowed.
   */
  beavers: boolean;
  /**
   * 26 counts: the opponent's bar, points 1 to 24, and his own bar. His checkers are positive.
   */
  board: number[];
  /**
   * The cube's value.
   */
  cube: number;
  /**
   * The cube's highest value, if it has a limit.
   */
  cube_limit: number | null;
  /**
   * The roll to play, the larger die first.
   *
   * @minItems 2
   * @maxItems 2
   */
  dice: [number, number] | null;
  /**
   * Whether his double is waiting for its reply. The cube is then as it was before it.
   */
  doubled: boolean;
  /**
   * As a GNU Backgammon ID.
   */
  gnubg_id: string;
  /**
   * Whether the Jacoby rule is in force.
   */
  jacoby: boolean;
  /**
   * The legal plays of the dice; none without dice, or if no checker can move.
   */
  legal_plays: string[];
  /**
   * Its owner.
   */
  owner: "centre" | "mover" | "opponent";
  /**
   * His pip count and his opponent's.
   *
   * @minItems 2
   * @maxItems 2
   */
  pips: [number, number];
  /**
   * The score, in a match.
   */
  score: Score | null;
  /**
   * Where he sits.
   */
  seat: "top" | "bottom";
  /**
   * The board as an SVG picture.
   */
  svg: string;
  /**
   * As an XGID.
   */
  xgid: string;
}
/**
 * The score of a match.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Score".
 */
export interface Score {
  /**
   * Whether this is the Crawford game.
   */
  crawford: boolean;
  /**
   * The points needed to win.
   */
  length: number;
  /**
   * The points won by the player on roll, and by his opponent.
   *
   * @minItems 2
   * @maxItems 2
   */
  points: [number, number];
}
/**
 * Describes and draws a position.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "PositionRequest".
 */
export interface PositionRequest {
  /**
   * An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
   */
  position: string;
}
/**
 * A position, seen by the player on roll.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "PositionInfo".
 */
export interface PositionInfo1 {
  /**
   * Whether beavers are allowed.
   */
  beavers: boolean;
  /**
   * 26 counts: the opponent's bar, points 1 to 24, and his own bar. His checkers are positive.
   */
  board: number[];
  /**
   * The cube's value.
   */
  cube: number;
  /**
   * The cube's highest value, if it has a limit.
   */
  cube_limit: number | null;
  /**
   * The roll to play, the larger die first.
   *
   * @minItems 2
   * @maxItems 2
   */
  dice: [number, number] | null;
  /**
   * Whether his double is waiting for its reply. The cube is then as it was before it.
   */
  doubled: boolean;
  /**
   * As a GNU Backgammon ID.
   */
  gnubg_id: string;
  /**
   * Whether the Jacoby rule is in force.
   */
  jacoby: boolean;
  /**
   * The legal plays of the dice; none without dice, or if no checker can move.
   */
  legal_plays: string[];
  /**
   * Its owner.
   */
  owner: "centre" | "mover" | "opponent";
  /**
   * His pip count and his opponent's.
   *
   * @minItems 2
   * @maxItems 2
   */
  pips: [number, number];
  /**
   * The score, in a match.
   */
  score: Score | null;
  /**
   * Where he sits.
   */
  seat: "top" | "bottom";
  /**
   * The board as an SVG picture.
   */
  svg: string;
  /**
   * As an XGID.
   */
  xgid: string;
}
/**
 * Adds up one player's analysed matches: his PR by type and by month, and his habits.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "ProgressRequest".
 */
export interface ProgressRequest {
  /**
   * His part of each report.
   */
  matches: Showing[];
}
/**
 * How a player did in one match.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Showing".
 */
export interface Showing {
  /**
   * The report's `date`.
   */
  date?: string | null;
  /**
   * His `types` in the report.
   */
  types: TypeTally[];
}
/**
 * A player's strengths and weaknesses.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Progress".
 */
export interface Progress {
  /**
   * The 95% interval of `pr`; none with fewer than 50 decisions, which are too few to tell.
   *
   * @minItems 2
   * @maxItems 2
   */
  ci95: [number, number] | null;
  /**
   * The three costliest types; none if all his decisions are too few to tell.
   */
  costliest: Cost[];
  /**
   * The decisions.
   */
  decisions: number;
  /**
   * The normalised equity lost.
   */
  equity_lost: number;
  /**
   * His habits, the costliest first.
   */
  habits: Tendency[];
  /**
   * The matches that it rests on.
   */
  matches: number;
  /**
   * By month, in order.
   */
  months: MonthRating[];
  /**
   * 500 times the equity lost for each decision.
   */
  pr: number;
  /**
   * By type, the costliest first.
   */
  types: TypeRating[];
}
/**
 * One of the things that cost a player most.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Cost".
 */
export interface Cost {
  /**
   * The habit that cost most there.
   */
  habit: HabitTally | null;
  /**
   * Its share of all that he lost.
   */
  share: number;
  /**
   * The type of decision.
   */
  type:
    | "race"
    | "containment"
    | "back game"
    | "bearing off against contact"
    | "opening"
    | "prime against prime"
    | "blitz"
    | "holding game"
    | "middle game"
    | "double"
    | "redouble"
    | "take";
}
/**
 * The side to which a player errs, of two opposite ones.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Tendency".
 */
export interface Tendency {
  /**
   * What they lost.
   */
  equity_lost: number;
  /**
   * The decisions that lost 0.02 or more in this way.
   */
  errors: number;
  /**
   * The way in which an error went wrong. They come in opposite pairs.
   */
  habit:
    | "too timid with the cube"
    | "too quick with the cube"
    | "passes too much"
    | "takes too much"
    | "hits too little"
    | "hits too much"
    | "stays back too long"
    | "runs too early"
    | "holds too few points"
    | "clings to points"
    | "plays too safe"
    | "leaves too many shots";
  /**
   * Whether the counts differ by more than chance would explain, at 95%.
   */
  is_clear: boolean;
  opposite: HabitTally1;
}
/**
 * The errors of one habit.
 */
export interface HabitTally1 {
  /**
   * What they lost.
   */
  equity_lost: number;
  /**
   * The decisions that lost 0.02 or more in this way.
   */
  errors: number;
  /**
   * The way in which an error went wrong. They come in opposite pairs.
   */
  habit:
    | "too timid with the cube"
    | "too quick with the cube"
    | "passes too much"
    | "takes too much"
    | "hits too little"
    | "hits too much"
    | "stays back too long"
    | "runs too early"
    | "holds too few points"
    | "clings to points"
    | "plays too safe"
    | "leaves too many shots";
}
/**
 * The rating in one month.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "MonthRating".
 */
export interface MonthRating {
  /**
   * The 95% interval of `pr`; none with fewer than 50 decisions, which are too few to tell.
   *
   * @minItems 2
   * @maxItems 2
   */
  ci95: [number, number] | null;
  /**
   * The decisions.
   */
  decisions: number;
  /**
   * The normalised equity lost.
   */
  equity_lost: number;
  /**
   * Such as `2020-01`; none for the matches without a date.
   */
  month: string | null;
  /**
   * 500 times the equity lost for each decision.
   */
  pr: number;
}
/**
 * The rating in one type of decision.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "TypeRating".
 */
export interface TypeRating {
  /**
   * The 95% interval of `pr`; none with fewer than 50 decisions, which are too few to tell.
   *
   * @minItems 2
   * @maxItems 2
   */
  ci95: [number, number] | null;
  /**
   * The decisions.
   */
  decisions: number;
  /**
   * The normalised equity lost.
   */
  equity_lost: number;
  /**
   * 500 times the equity lost for each decision.
   */
  pr: number;
  /**
   * The type.
   */
  type:
    | "race"
    | "containment"
    | "back game"
    | "bearing off against contact"
    | "opening"
    | "prime against prime"
    | "blitz"
    | "holding game"
    | "middle game"
    | "double"
    | "redouble"
    | "take";
}
/**
 * Judges a decision by playing it out many times.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "RolloutRequest".
 */
export interface RolloutRequest {
  /**
   * Judge as if there were no cube.
   */
  cubeless?: boolean;
  /**
   * Leave the luck in the results: no variance reduction.
   */
  keep_luck?: boolean;
  /**
   * How hard to think. The default is 0-ply.
   */
  level?: Level | null;
  /**
   * The plays to roll out, in place of the top ones.
   */
  plays?: string[];
  /**
   * The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
   */
  ply?: number | null;
  /**
   * An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
   */
  position: string;
  /**
   * Picks the dice. The default is 0.
   */
  seed?: number | null;
  /**
   * Play on where the bear-off tables know the exact value.
   */
  to_the_end?: boolean;
  /**
   * How many of the best plays to roll out; 0 takes all. The default is 5.
   */
  top?: number | null;
  /**
   * The games to play for each alternative. The default is 1,296.
   */
  trials?: number | null;
  /**
   * Stop each game after this many rolls, and evaluate.
   */
  truncate?: number | null;
  /**
   * Stop as soon as the verdict is 99.9% sure.
   */
  until_settled?: boolean;
}
/**
 * Plays each of the 21 rolls: the mover's or, if he has dice, his opponent's after his play.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "RollsRequest".
 */
export interface RollsRequest {
  /**
   * How hard to think. The default is 2-ply.
   */
  level?: Level | null;
  /**
   * His play of the dice. The default is the best.
   */
  play?: string | null;
  /**
   * The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
   */
  ply?: number | null;
  /**
   * An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
   */
  position: string;
}
/**
 * What each roll would do.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "RollTable".
 */
export interface RollTable {
  /**
   * The opponent's play that led there, if the position was given with dice.
   */
  after: string | null;
  /**
   * The roller's equity over all 36 throws, if he does not double first.
   */
  average: number;
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * The 21 rolls, best first.
   */
  rolls: Roll[];
  /**
   * The position before the roll, with its roller at the bottom.
   */
  xgid: string;
}
/**
 * One roll with its best play.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Roll".
 */
export interface Roll {
  /**
   * Such as `31`.
   */
  dice: string;
  /**
   * The roller's equity after it.
   */
  equity: number;
  /**
   * Empty if no checker can move.
   */
  play: string;
}
/**
 * Judges a position at every score, and with the cube in each place.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "ScoresRequest".
 */
export interface ScoresRequest {
  /**
   * How hard to think. The default is 2-ply.
   */
  level?: Level | null;
  /**
   * The length of the match, up to 25. The default is the position's own if that is at most 7, and else 5.
   */
  match_length?: number | null;
  /**
   * The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
   */
  ply?: number | null;
  /**
   * An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
   */
  position: string;
  /**
   * The plays to list at each score; 0 lists all. The default is 3.
   */
  top?: number | null;
}
/**
 * One position at every score, and at each place of the cube.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "ScoreTable".
 */
export interface ScoreTable {
  /**
   * Every score, row by row of the mover's. A turned cube rules out the Crawford game.
   */
  cells: ScoreCell[];
  /**
   * At its own score or for money: the cube centred, the mover's and the opponent's.
   */
  cubes: CubeCell[];
  /**
   * The length of the match.
   */
  match_length: number;
  /**
   * The position as it was given.
   */
  xgid: string;
}
/**
 * A position at one score.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "ScoreCell".
 */
export interface ScoreCell {
  /**
   * The points that the mover and the opponent need.
   *
   * @minItems 2
   * @maxItems 2
   */
  away: [number, number];
  /**
   * Whether it is the Crawford game.
   */
  crawford: boolean;
  /**
   * The cube action, if he may double.
   */
  cube?: CubeAction | null;
  /**
   * The equity without the cube.
   */
  cubeless_equity?: number;
  /**
   * The equity with right cube play.
   */
  equity?: number;
  /**
   * The position as a GNU Backgammon ID.
   */
  gnubg_id: string;
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * With dice: the plays, best first; none if no checker can move.
   */
  plays?: RankedPlay[] | null;
  /**
   * The rolls that it looks ahead.
   */
  ply: number;
  probabilities?: Probabilities3;
  /**
   * At `deep` and `best`, any short trials that it got.
   */
  short_trials?: number | null;
  /**
   * In a rollout, the standard error of the equity of not doubling.
   */
  standard_error?: number | null;
  /**
   * The position as an XGID.
   */
  xgid: string;
}
/**
 * How the game would end without the cube.
 */
export interface Probabilities3 {
  /**
   * The chance of losing a backgammon.
   */
  lose_backgammon: number;
  /**
   * The chance of losing a gammon or a backgammon.
   */
  lose_gammon: number;
  /**
   * The chance of any win.
   */
  win: number;
  /**
   * The chance of winning a backgammon.
   */
  win_backgammon: number;
  /**
   * The chance of winning a gammon or a backgammon.
   */
  win_gammon: number;
}
/**
 * A position with the cube in one place.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "CubeCell".
 */
export interface CubeCell {
  /**
   * The cube action, if he may double.
   */
  cube?: CubeAction | null;
  /**
   * The equity without the cube.
   */
  cubeless_equity?: number;
  /**
   * The equity with right cube play.
   */
  equity?: number;
  /**
   * The position as a GNU Backgammon ID.
   */
  gnubg_id: string;
  /**
   * How hard to think.
   */
  level: "beginner" | "intermediate" | "advanced" | "0-ply" | "1-ply" | "2-ply" | "3-ply" | "4-ply" | "deep" | "best";
  /**
   * Who owns the cube.
   */
  owner: "centre" | "mover" | "opponent";
  /**
   * With dice: the plays, best first; none if no checker can move.
   */
  plays?: RankedPlay[] | null;
  /**
   * The rolls that it looks ahead.
   */
  ply: number;
  probabilities?: Probabilities4;
  /**
   * At `deep` and `best`, any short trials that it got.
   */
  short_trials?: number | null;
  /**
   * In a rollout, the standard error of the equity of not doubling.
   */
  standard_error?: number | null;
  /**
   * The position as an XGID.
   */
  xgid: string;
}
/**
 * How the game would end without the cube.
 */
export interface Probabilities4 {
  /**
   * The chance of losing a backgammon.
   */
  lose_backgammon: number;
  /**
   * The chance of losing a gammon or a backgammon.
   */
  lose_gammon: number;
  /**
   * The chance of any win.
   */
  win: number;
  /**
   * The chance of winning a backgammon.
   */
  win_backgammon: number;
  /**
   * The chance of winning a gammon or a backgammon.
   */
  win_gammon: number;
}
/**
 * Makes a position from its parts, which are as `position` gives them.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "SetUpRequest".
 */
export interface SetUpRequest {
  /**
   * Whether beavers are allowed.
   */
  beavers?: boolean;
  /**
   * 26 counts: the opponent's bar, points 1 to 24 of the player on roll, and his own bar. His checkers are positive.
   */
  board: number[];
  /**
   * The cube's value. The default is 1, or 2 if it has an owner.
   */
  cube?: number | null;
  /**
   * The cube's highest value.
   */
  cube_limit?: number | null;
  /**
   * The roll to play.
   *
   * @minItems 2
   * @maxItems 2
   */
  dice?: [number, number] | null;
  /**
   * Whether he has doubled, and has no dice yet.
   */
  doubled?: boolean;
  /**
   * Whether the Jacoby rule is in force.
   */
  jacoby?: boolean;
  /**
   * Its owner. The default is the centre.
   */
  owner?: CubeOwner | null;
  /**
   * The score, in a match.
   */
  score?: Score | null;
  /**
   * Where the player on roll sits. The default is the bottom.
   */
  seat?: Seat | null;
}
/**
 * Turns what a transcriber typed into a match, and says what does not fit.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "TranscribeRequest".
 */
export interface TranscribeRequest {
  /**
   * When it was played, such as `2020-01-31`.
   */
  date?: string | null;
  /**
   * The next roll, whose play is not known yet. Only `position`, `phase` and `turn` show it.
   *
   * @minItems 2
   * @maxItems 2
   */
  dice?: [number, number] | null;
  /**
   * The tournament or other occasion.
   */
  event?: string | null;
  /**
   * Each game's entries: a roll with its play (`31 8/5 6/5`), a cube action, the XGID after a gap, or a result (`top wins 2`).
   */
  games?: string[][];
  /**
   * The top and the bottom player's names.
   *
   * @minItems 2
   * @maxItems 2
   */
  names?: [string, string] | null;
  rules?: Rules1;
}
/**
 * The length of a match and its optional rules. The default is plain money play.
 */
export interface Rules1 {
  /**
   * For money, how many tied opening rolls of a game double the stake.
   */
  automatic_doubles?: number;
  /**
   * For money, a doubled player may redouble at once and keep the cube.
   */
  beavers?: boolean;
  /**
   * In a match, nobody may double in the first game with one player at match point. It is on by default.
   */
  crawford?: boolean;
  /**
   * The cube's highest value; 1 plays without the cube.
   */
  cube_limit?: number | null;
  /**
   * After the Crawford game, nobody may double until both players have rolled twice.
   */
  holland?: boolean;
  /**
   * For money, gammons count only once the cube has been turned.
   */
  jacoby?: boolean;
  /**
   * The points needed to win, up to 64, or 0 for money.
   */
  length?: number;
  /**
   * Games start with four back checkers a side.
   */
  nackgammon?: boolean;
  /**
   * A beaver may be redoubled at once, and so may that redouble. It needs `beavers`.
   */
  raccoons?: boolean;
}
/**
 * A transcript, and where its last game stands.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Transcribed".
 */
export interface Transcribed {
  /**
   * The games.
   */
  games: TranscribedGame[];
  /**
   * All that was accepted, as `.mat` text.
   */
  mat: string;
  /**
   * Whether he may beaver or raccoon.
   */
  may_beaver: boolean;
  /**
   * Whether he may double.
   */
  may_double: boolean;
  /**
   * What the last game is waiting for.
   */
  phase: "opening" | "to_roll" | "to_play" | "doubled" | "beavered" | "resigned" | "over";
  position: PositionInfo2;
  /**
   * The top and the bottom player's points.
   *
   * @minItems 2
   * @maxItems 2
   */
  score: [number, number];
  /**
   * One of the two players, whoever is on roll.
   */
  turn: "top" | "bottom";
  /**
   * Who has won the match.
   */
  winner: Seat | null;
}
/**
 * One game of a transcript.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "TranscribedGame".
 */
export interface TranscribedGame {
  /**
   * The result, once there is one.
   */
  ending: Ending | null;
  /**
   * The entries that were accepted.
   */
  entries: Entry[];
  /**
   * Why the next entry cannot stand. It and the rest of the game are left out.
   */
  fault: string | null;
}
/**
 * An entry that was accepted.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Entry".
 */
export interface Entry {
  /**
   * The rule that its play broke. The game goes on from the board that it left.
   */
  illegal: string | null;
  /**
   * Whose it is.
   */
  seat: "top" | "bottom";
  /**
   * The entry in its standard spelling.
   */
  text: string;
}
/**
 * The position after the last entry that was accepted.
 */
export interface PositionInfo2 {
  /**
   * Whether beavers are allowed.
   */
  beavers: boolean;
  /**
   * 26 counts: the opponent's bar, points 1 to 24, and his own bar. His checkers are positive.
   */
  board: number[];
  /**
   * The cube's value.
   */
  cube: number;
  /**
   * The cube's highest value, if it has a limit.
   */
  cube_limit: number | null;
  /**
   * The roll to play, the larger die first.
   *
   * @minItems 2
   * @maxItems 2
   */
  dice: [number, number] | null;
  /**
   * Whether his double is waiting for its reply. The cube is then as it was before it.
   */
  doubled: boolean;
  /**
   * As a GNU Backgammon ID.
   */
  gnubg_id: string;
  /**
   * Whether the Jacoby rule is in force.
   */
  jacoby: boolean;
  /**
   * The legal plays of the dice; none without dice, or if no checker can move.
   */
  legal_plays: string[];
  /**
   * Its owner.
   */
  owner: "centre" | "mover" | "opponent";
  /**
   * His pip count and his opponent's.
   *
   * @minItems 2
   * @maxItems 2
   */
  pips: [number, number];
  /**
   * The score, in a match.
   */
  score: Score | null;
  /**
   * Where he sits.
   */
  seat: "top" | "bottom";
  /**
   * The board as an SVG picture.
   */
  svg: string;
  /**
   * As an XGID.
   */
  xgid: string;
}
/**
 * A position before the roll, judged for the player on roll.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Evaluation".
 */
export interface Evaluation {
  /**
   * The cube action, if he may double.
   */
  cube: CubeAction | null;
  /**
   * The equity without the cube.
   */
  cubeless_equity: number;
  /**
   * The equity with right cube play.
   */
  equity: number;
  probabilities: Probabilities5;
  /**
   * At `deep` and `best`, any short trials that it got.
   */
  short_trials?: number | null;
  /**
   * In a rollout, the standard error of the equity of not doubling.
   */
  standard_error?: number | null;
}
/**
 * How the game would end without the cube.
 */
export interface Probabilities5 {
  /**
   * The chance of losing a backgammon.
   */
  lose_backgammon: number;
  /**
   * The chance of losing a gammon or a backgammon.
   */
  lose_gammon: number;
  /**
   * The chance of any win.
   */
  win: number;
  /**
   * The chance of winning a backgammon.
   */
  win_backgammon: number;
  /**
   * The chance of winning a gammon or a backgammon.
   */
  win_gammon: number;
}
/**
 * Why a request has no response.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Failure".
 */
export interface Failure {
  /**
   * The cause in words.
   */
  error: string;
}
/**
 * What an engine's opinions rest on.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Judge".
 */
export interface Judge1 {
  /**
   * The checksum of the match equity table's file, unless it is the built-in one.
   */
  match_table: string | null;
  /**
   * The model's checksum.
   */
  model: string;
}
/**
 * Running means and covariances of several quantities that are observed together.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Moments".
 */
export interface Moments1 {
  /**
   * The number of observations.
   */
  count: number;
  /**
   * The mean of each quantity.
   */
  means: number[];
  /**
   * Sums of products of deviations, row by row.
   */
  products: number[];
}
/**
 * How a game would end without the cube. Each figure includes the larger sizes.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Probabilities".
 */
export interface Probabilities6 {
  /**
   * The chance of losing a backgammon.
   */
  lose_backgammon: number;
  /**
   * The chance of losing a gammon or a backgammon.
   */
  lose_gammon: number;
  /**
   * The chance of any win.
   */
  win: number;
  /**
   * The chance of winning a backgammon.
   */
  win_backgammon: number;
  /**
   * The chance of winning a gammon or a backgammon.
   */
  win_gammon: number;
}
/**
 * The decisions of one kind.
 *
 * This interface was referenced by `Commands`'s JSON-Schema
 * via the `definition` "Tally".
 */
export interface Tally2 {
  /**
   * The decisions that count.
   */
  decisions: number;
  /**
   * The normalised equity lost.
   */
  equity_lost: number;
  /**
   * 500 times `equity_lost` for each decision; 0 with no decision.
   */
  pr: number;
}
