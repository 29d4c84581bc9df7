//! Where a server listens.

use std::net::{Ipv4Addr, TcpListener, ToSocketAddrs};

use anyhow::Context;

use crate::failure::bad_input;

/// Listens on `PORT` of loopback, or on `HOST:PORT`.
pub fn listen(text: &str) -> anyhow::Result<TcpListener> {
    let found = match text.strip_prefix(':').unwrap_or(text).parse::<u16>() {
        Ok(port) => Ok(vec![(Ipv4Addr::LOCALHOST, port).into()]),
        Err(_) => text.to_socket_addrs().map(Vec::from_iter),
    };
    let addresses = found.map_err(|error| {
        bad_input(format!("cannot listen on {text:?}, which should be PORT or HOST:PORT: {error}"))
    })?;
    TcpListener::bind(&addresses[..]).with_context(|| format!("cannot listen on {text}"))
}
