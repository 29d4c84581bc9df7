//! The OpenAPI document, made from Barpoint's JSON Schema.

use barpoint::Request;
use serde_json::{Map, Value, json};

const REFUSALS: [(&str, &str); 6] = [
    ("400", "The request cannot be read, or its position, play or file is bad."),
    ("403", "It came from another site's page, or through a foreign host name."),
    ("413", "It is too large."),
    ("415", "It is not marked as JSON."),
    ("503", "The server is busy; try again."),
    ("504", "The work took longer than the server's limit."),
];

fn body(description: &str, schema: &Value) -> Value {
    json!({"description": description, "content": {"application/json": {"schema": schema}}})
}

pub fn document() -> Value {
    let moved = barpoint::json_schema().to_string().replace("#/$defs/", "#/components/schemas/");
    let schema: Value = serde_json::from_str(&moved).expect("it is still JSON");
    let failure = json!({"$ref": "#/components/schemas/Failure"});
    let path = |command: &str| {
        let types = &schema["properties"][command]["properties"];
        let name =
            types["request"]["$ref"].as_str().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        let mut responses: Map<_, _> =
            REFUSALS.iter().map(|&(status, why)| (status.into(), body(why, &failure))).collect();
        responses.insert("200".into(), body("The result.", &types["response"]));
        let mut request = body("The settings.", &types["request"]);
        request["required"] = true.into();
        let summary = &schema["$defs"][name]["description"];
        let post = json!({"operationId": command, "summary": summary, "requestBody": request, "responses": responses});
        (format!("/v1/{command}"), json!({"post": post}))
    };
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Barpoint", "version": env!("CARGO_PKG_VERSION"), "description": "A backgammon engine."},
        "paths": Request::COMMANDS.into_iter().map(path).collect::<Map<_, _>>(),
        "components": {"schemas": schema["$defs"]},
    })
}
