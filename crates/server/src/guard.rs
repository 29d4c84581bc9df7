//! Keeping other sites' web pages out, which a visitor's browser could otherwise aim at loopback.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::Refusal;

/// A foreign page shows in `Origin`. One that has pointed its own name at this machine shows in `Host`.
pub async fn refuse_foreign_pages(
    State(own): State<Arc<str>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    check_site(request.headers(), &own)?;
    Ok(next.run(request).await)
}

fn check_site(headers: &HeaderMap, own: &str) -> Result<(), Refusal> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let (host, origin) = (text(header::HOST), text(header::ORIGIN));
    let is_own = |authority: Authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.parse::<IpAddr>().is_ok()
            || name.eq_ignore_ascii_case("localhost")
            || name.eq_ignore_ascii_case(own)
    };
    let cause = if host.is_some_and(|host| !host.parse().is_ok_and(is_own)) {
        "ask for this server by its IP address, as localhost, or by the name that it was started with"
    } else if origin.is_some_and(|origin| host.is_none() || origin.strip_prefix("http://") != host) {
        "other sites' pages may not use this server"
    } else {
        return Ok(());
    };
    Err(Refusal(StatusCode::FORBIDDEN, cause.into()))
}

/// No form can send this type, and no foreign script can without the server's leave.
pub fn require_json(headers: &HeaderMap) -> Result<(), Refusal> {
    let stated = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    match stated.is_some_and(|stated| stated.trim().eq_ignore_ascii_case("application/json")) {
        true => Ok(()),
        false => Err(Refusal(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "send the header Content-Type: application/json".into(),
        )),
    }
}
