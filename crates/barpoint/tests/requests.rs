//! Requests and responses as JSON.

use barpoint::{Engine, Error, Options, Request, Response};
use serde_json::{Value, json};

const MATCH: &str = include_str!("../../../data/faults/jacoby-untagged.mat");

fn ask(engine: &Engine, request: &Value) -> Result<Response, Error> {
    engine.respond(&Request::from_json(request.to_string().as_bytes())?, &Options::new())
}

#[test]
fn every_request_and_response_reads_back_from_its_json() {
    let (engine, mut commands) = (Engine::new(), Vec::new());
    for request in [
        json!({"command": "eval", "position": "start 31", "level": "beginner"}),
        json!({"command": "eval", "position": "start", "ply": 1}),
        json!({"command": "explain", "position": "start 31", "plays": ["24/20"]}),
        json!({"command": "rollout", "position": "start", "trials": 4, "until_settled": true}),
        json!({"command": "rollout", "position": "start 31", "trials": 4, "plays": ["24/20", "13/9"]}),
        json!({"command": "analyze", "text": MATCH, "ply": 0, "html": true}),
        json!({"command": "convert", "text": MATCH}),
        json!({"command": "position", "position": "4HPwATDgc/ABMA:cInlAAAAAAAE"}),
        json!({"command": "play", "rules": {"length": 3}, "actions": ["roll 31", "8/5 6/5", "double", "pass"]}),
    ] {
        let read = Request::from_json(request.to_string().as_bytes()).unwrap();
        assert_eq!(serde_json::from_str::<Request>(&serde_json::to_string(&read).unwrap()).unwrap(), read);
        let response = ask(&engine, &request).unwrap();
        assert_eq!(
            serde_json::from_str::<Response>(&serde_json::to_string(&response).unwrap()).unwrap(),
            response
        );
        commands.push(request["command"].clone());
    }
    commands.dedup();
    assert_eq!(commands, Request::COMMANDS);
}

#[test]
fn a_bad_request_names_its_fault() {
    let engine = Engine::new();
    for (request, cause) in [
        (json!([]), "no JSON object"),
        (json!({"position": "start"}), "one of eval"),
        (json!({"command": "eval"}), "missing field `position`"),
        (json!({"command": "eval", "position": "start", "plies": 1}), "unknown field `plies`"),
        (json!({"command": "eval", "position": "start", "top": -1}), "top: invalid value"),
        (json!({"command": "eval", "position": "start", "ply": 5}), "0 to 4"),
        (json!({"command": "eval", "position": "start", "level": "grandmaster"}), "level: the levels are"),
        (json!({"command": "analyze"}), "either `text` or `base64`"),
        (json!({"command": "convert", "base64": "?"}), "base64"),
        (json!({"command": "play", "rules": {"length": 65}}), "1 to 64"),
        (json!({"command": "play", "actions": ["roll 31", "8/2"]}), "action 2"),
    ] {
        let error = ask(&engine, &request).unwrap_err().to_string();
        assert!(error.contains(cause), "{request}: {error}");
    }
}

#[test]
fn a_match_can_be_played_and_analysed_through_requests_alone() {
    let (engine, mut actions, mut throws) = (Engine::new(), Vec::new(), barpoint::Throws::new(1, 0));
    let last = loop {
        let request = json!({"command": "play", "rules": {"length": 2}, "actions": actions, "ply": 0});
        let Ok(Response::Play(state)) = ask(&engine, &request) else { panic!("{request}") };
        if state.winner.is_some() {
            break state;
        }
        let [first, second] = throws.throw();
        actions.push(state.best.unwrap_or(format!("roll {first}{second}")));
    };
    let Ok(Response::Analyze(analysis)) =
        ask(&engine, &json!({"command": "analyze", "text": last.mat, "ply": 0}))
    else {
        panic!()
    };
    let report = &analysis.matches[0];
    assert_eq!(
        (report.final_score, &*report.model),
        (last.score.map(|points| points.min(2)), engine.model())
    );
    assert!(report.players.iter().all(|player| player.decisions > 5 && player.pr < 1.0));
}

#[test]
fn a_mangled_match_is_refused_or_analysed_but_never_panics() {
    let (engine, mut analysed) = (Engine::new(), 0);
    let original = include_str!("../../../data/short-match.mat");
    for (at, change) in (0..original.len()).zip(["", "0", "9", "/", "\n", "6", ")"].into_iter().cycle()) {
        let text = format!("{}{change}{}", &original[..at], &original[at + 1..]);
        if let Ok(Response::Analyze(analysis)) =
            ask(&engine, &json!({"command": "analyze", "text": text, "ply": 0, "html": true}))
        {
            let mut players = analysis.matches.iter().flat_map(|report| &report.players);
            assert!(players.all(|player| (player.pr + player.luck_adjusted_result).is_finite()));
            analysed += 1;
        }
    }
    assert!(analysed > 200);
}
