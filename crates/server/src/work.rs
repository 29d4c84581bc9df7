//! Running requests off the network's thread, within the limits.
//!
//! Quick requests queue for one shared pool. Each long one gets a pool of its own, so that the
//! system shares the cores fairly and no quick request waits for a rollout.

use std::io;
use std::sync::Arc;

use axum::http::StatusCode;
use barpoint::{Cancel, Engine, Error, Options, Request};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::{Limits, Refusal};

pub struct Workers {
    pub limits: Limits,
    engine: Arc<Engine>,
    quick: ThreadPool,
    requests: Arc<Semaphore>,
    long_requests: Arc<Semaphore>,
}

/// A request's room, which is held until its work has really ended.
pub struct Ticket {
    _request: OwnedSemaphorePermit,
    long: Option<OwnedSemaphorePermit>,
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub fn refusal(error: Error) -> Refusal {
    Refusal(StatusCode::BAD_REQUEST, error.to_string())
}

fn failed(cause: impl ToString) -> Refusal {
    Refusal(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
}

/// A panic costs its own request, whose channel closes, and not the server.
fn pool(threads: usize) -> io::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build().map_err(io::Error::other)
}

fn take(room: &Arc<Semaphore>, limit: usize, what: &str) -> Result<OwnedSemaphorePermit, Refusal> {
    let busy = |_| {
        Refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            format!("the server is busy with its limit of {limit} {what}"),
        )
    };
    room.clone().try_acquire_owned().map_err(busy)
}

impl Workers {
    pub fn new(engine: Engine, limits: Limits) -> io::Result<Self> {
        let [requests, long_requests] =
            [limits.requests, limits.long_requests].map(|room| Arc::new(Semaphore::new(room)));
        Ok(Self { limits, engine: Arc::new(engine), quick: pool(limits.threads)?, requests, long_requests })
    }

    pub fn admit(&self, is_long: bool) -> Result<Ticket, Refusal> {
        let mut ticket =
            Ticket { _request: take(&self.requests, self.limits.requests, "requests")?, long: None };
        if is_long {
            self.make_long(&mut ticket)?;
        }
        Ok(ticket)
    }

    pub fn make_long(&self, ticket: &mut Ticket) -> Result<(), Refusal> {
        if ticket.long.is_none() {
            ticket.long = Some(take(&self.long_requests, self.limits.long_requests, "long requests")?);
        }
        Ok(())
    }

    /// The response as JSON. Dropping the future cancels the work.
    pub async fn run(&self, request: Request, ticket: Ticket) -> Result<Vec<u8>, Refusal> {
        let own = ticket.long.is_some().then(|| pool(self.limits.threads)).transpose().map_err(failed)?;
        let (engine, cancel, (sender, receiver)) =
            (self.engine.clone(), CancelOnDrop(Cancel::new()), oneshot::channel());
        let options = Options::new().cancel_with(&cancel.0).one_thread(own.is_none());
        own.as_ref().unwrap_or(&self.quick).spawn_fifo(move || {
            if !sender.is_closed() {
                let response = engine.respond(&request, &options).map_err(refusal);
                drop(ticket);
                drop(
                    sender.send(response.and_then(|response| serde_json::to_vec(&response).map_err(failed))),
                );
            }
        });
        receiver.await.map_err(|_| failed("the engine failed"))?
    }
}
