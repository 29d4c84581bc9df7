//! From a request to the typed calls, and from their results to a response.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use crate::{
    Action, Analysis, AnalyzeRequest, BySeat, Converted, Engine, Error, Match, MatchRecord, MatchState,
    Options, PlayRequest, Position, PositionInfo, Request, Response, RolloutRequest, render,
};

impl Engine {
    /// Answers any request. The options give what a request cannot: progress, cancelling and threads.
    pub fn respond(&self, request: &Request, options: &Options) -> Result<Response, Error> {
        let mut options = options.clone();
        options.level = request.level().or(options.level);
        Ok(match request {
            Request::Eval(eval) => {
                (options.top, options.cubeless) = (eval.top, eval.cubeless);
                Response::Eval(self.answer(&eval.position.parse()?, &options)?)
            }
            Request::Explain(explain) => {
                let plays: Vec<&str> = explain.plays.iter().map(String::as_str).collect();
                Response::Explain(self.explain(
                    &explain.position.parse()?,
                    &plays,
                    &options.cubeless(explain.cubeless),
                )?)
            }
            Request::Rollout(rollout) => Response::Rollout(
                self.rollout(&rollout.position.parse()?, &rollout_options(rollout, options))?,
            ),
            Request::Analyze(analyze) => Response::Analyze(self.analysis(analyze, options)?),
            Request::Convert(convert) => {
                (options.jacoby, options.beavers) = (convert.jacoby, convert.beavers);
                let records = records(convert.text.as_deref(), convert.base64.as_deref(), &options)?;
                options.check_cancel()?;
                Response::Convert(Converted::of(&records))
            }
            Request::Position(position) => Response::Position(describe(&position.position.parse()?)),
            Request::Play(play) => Response::Play(self.state(&replay(play)?, &options)?),
        })
    }

    fn analysis(&self, request: &AnalyzeRequest, mut options: Options) -> Result<Analysis, Error> {
        (options.jacoby, options.beavers, options.cubeless) =
            (request.jacoby, request.beavers, request.cubeless);
        let records = records(request.text.as_deref(), request.base64.as_deref(), &options)?;
        let matches = records
            .iter()
            .map(|record| self.analyze_record(record, &options))
            .collect::<Result<Vec<_>, _>>()?;
        let unnamed = || Vec::from_iter(matches.iter().map(|report| (String::new(), Ok(report.clone()))));
        Ok(Analysis { html: request.html.then(|| render::page(&unnamed())), matches })
    }

    fn state(&self, game: &Match, options: &Options) -> Result<MatchState, Error> {
        Ok(MatchState {
            xgid: game.position().xgid(),
            phase: game.phase(),
            turn: game.turn(),
            may_double: game.may_double(),
            may_beaver: game.may_beaver(),
            legal_plays: game.legal_plays().into_iter().map(|play| Action::Play(play).to_string()).collect(),
            best: self.decide(game, options)?.map(|action| action.to_string()),
            ending: game.ending(),
            score: game.score().0,
            winner: game.winner(),
            mat: game.record().to_mat(),
        })
    }
}

impl Converted {
    /// The text of some records.
    pub fn of(records: &[MatchRecord]) -> Self {
        let matches = records.iter().map(MatchRecord::to_mat).collect();
        Self { matches, slips: records.iter().flat_map(MatchRecord::slips).collect() }
    }
}

fn rollout_options(request: &RolloutRequest, mut options: Options) -> Options {
    (options.top, options.trials, options.truncate) = (request.top, request.trials, request.truncate);
    options
        .plays(&request.plays)
        .cubeless(request.cubeless)
        .seed(request.seed.unwrap_or_default())
        .until_settled(request.until_settled)
        .keep_luck(request.keep_luck)
        .to_the_end(request.to_the_end)
}

fn records(text: Option<&str>, base64: Option<&str>, options: &Options) -> Result<Vec<MatchRecord>, Error> {
    match (text, base64) {
        (Some(text), None) => MatchRecord::from_bytes(text.as_bytes(), options),
        (None, Some(base64)) => {
            // Tools wrap Base64 into lines.
            let bytes = STANDARD.decode(base64.split_whitespace().collect::<String>());
            MatchRecord::from_bytes(
                &bytes.map_err(|error| Error::Request(format!("base64: {error}")))?,
                options,
            )
        }
        _ => Err(Error::Request("give the file as either `text` or `base64`".into())),
    }
}

fn describe(position: &Position) -> PositionInfo {
    let (cube, owner) = position.cube();
    PositionInfo {
        xgid: position.xgid(),
        gnubg_id: position.gnubg_id(),
        board: position.board().into(),
        dice: position.dice(),
        cube,
        owner,
        score: position.score(),
        pips: position.pips(),
        legal_plays: position.legal_plays().unwrap_or_default(),
        svg: position.svg(),
    }
}

fn replay(request: &PlayRequest) -> Result<Match, Error> {
    let game = match (request.rules, &request.position) {
        (rules, None) => Match::new(rules.unwrap_or_default())?,
        (None, Some(position)) => Match::from_position(&position.parse()?)?,
        _ => {
            return Err(Error::Request(
                "give `rules` or a `position`, which has its own, and not both".into(),
            ));
        }
    };
    let mut game =
        game.with_names(BySeat(request.names.clone().unwrap_or(["Top", "Bottom"].map(Into::into))), "");
    for (number, words) in (1..).zip(&request.actions) {
        let taken = game.parse(words).and_then(|action| game.act(&action));
        taken.map_err(|error| Error::Play(format!("action {number}: {error}")))?;
    }
    Ok(game)
}
