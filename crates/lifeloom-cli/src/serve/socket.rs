//! One page's WebSocket.

use super::frames;
use super::messages::{Envelope, failure};
use super::registry::Registry;
use super::requests::Answer;
use super::session::Handle;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use lifeloom::Result;
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

/// With this many requests unanswered, the socket is not read, so that a flood cannot pile up.
const MAX_UNANSWERED: usize = 32;

pub async fn converse(mut socket: WebSocket, registry: &Registry, world: &str) {
    if let Err(error) = relay(&mut socket, registry, world).await {
        // A close frame's reason has room for 123 bytes.
        let message = error.to_string();
        let reason: String = message.char_indices().take_while(|&(at, _)| at < 120).map(|(_, letter)| letter).collect();
        let _ = socket.send(Message::Close(Some(CloseFrame { code: close_code::AGAIN, reason: reason.into() }))).await;
    }
}

async fn relay(socket: &mut WebSocket, registry: &Registry, world: &str) -> Result<()> {
    let lease = registry.lease(world).await?;
    let (outbox, mut outgoing) = unbounded_channel();
    let frame_box = outbox.clone();
    let painter = frames::spawn_painter(move |frame| drop(frame_box.send(Message::Binary(frame.into()))))?;
    lease.session.attach(lease.id.clone(), painter);
    let mut unanswered = 0;
    loop {
        tokio::select! {
            Some(message) = outgoing.recv() => {
                unanswered -= usize::from(matches!(message, Message::Text(_)));
                if socket.send(message).await.is_err() {
                    return Ok(());
                }
            }
            received = socket.recv(), if unanswered < MAX_UNANSWERED => match received {
                Some(Ok(Message::Text(text))) => match Envelope::read(&text) {
                    Some(envelope) => {
                        unanswered += 1;
                        submit(envelope, &lease.session, outbox.clone());
                    }
                    None => lease.session.acknowledge(),
                },
                Some(Ok(_)) => {}
                Some(Err(cause)) => return Err(lifeloom::Error::bad_input(cause.to_string())),
                None => return Ok(()),
            },
        }
    }
}

fn submit(Envelope { id, text, request }: Envelope, session: &Handle, outbox: UnboundedSender<Message>) {
    let send = move |reply: Result<Value>| {
        let mut reply = reply.unwrap_or_else(|error| failure(&error, text.as_deref()));
        reply["id"] = id;
        crate::console::warn_of_slow_kernel();
        let _ = outbox.send(Message::text(reply.to_string()));
    };
    let runtime = tokio::runtime::Handle::current();
    session.submit(
        move |lab| lab.answer(request?),
        move |answer| match answer {
            Ok(Answer::Ready(reply)) => send(Ok(reply)),
            Ok(Answer::Pending(question)) => drop(runtime.spawn(async move { send(question.answer().await) })),
            Err(error) => send(Err(error)),
        },
    );
}
