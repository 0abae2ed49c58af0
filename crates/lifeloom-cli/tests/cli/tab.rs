//! A lab server, and tabs that talk to it as the page does.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use tungstenite::{Message, WebSocket};

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Lab {
    process: Child,
    pub host: String,
    pub sandbox: Sandbox,
}

impl Lab {
    pub fn serve(arguments: &str) -> Self {
        let sandbox = Sandbox::new();
        let mut command = sandbox.lifeloom(&format!("serve --no-open {arguments}"));
        let mut process = command.stderr(Stdio::inherit()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        Self { process, host, sandbox }
    }

    pub fn new() -> Self {
        Self::serve("--port 0")
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// The status, head and body of the answer to `request`, such as `GET /`.
    pub fn http_with(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String, Vec<u8>) {
        let mut stream = self.connect();
        let head = format!("{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.split_off(answer.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(answer).unwrap();
        (head[9..12].parse().unwrap(), head, body)
    }

    pub fn http(&self, request: &str, body: &[u8]) -> (u16, Vec<u8>) {
        let (status, _, body) = self.http_with(request, &format!("Host: {}", self.host), body);
        (status, body)
    }

    pub fn socket(&self, world: &str) -> WebSocket<TcpStream> {
        tungstenite::client(format!("ws://{}/socket?world={world}", self.host), self.connect()).unwrap().0
    }

    pub fn tab(&self, world: &str) -> Tab {
        let mut tab = Tab { socket: self.socket(world), status: Value::Null, shades: vec![], patch_bytes: 0, views: 0 };
        tab.until(|status| !status.is_null());
        tab
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Tab {
    socket: WebSocket<TcpStream>,
    pub status: Value,
    /// What the patches so far add up to.
    pub shades: Vec<u8>,
    pub patch_bytes: usize,
    views: usize,
}

impl Tab {
    pub fn world(&self) -> String {
        self.status["world"].as_str().unwrap().to_owned()
    }

    /// The reply, whether or not it is an error.
    pub fn attempt(&mut self, kind: &str, mut body: Value) -> Value {
        (body["type"], body["id"]) = (kind.into(), 7.into());
        self.socket.send(Message::text(body.to_string())).unwrap();
        let reply = std::iter::repeat_with(|| self.receive()).flatten().next().unwrap();
        assert_eq!(reply["id"], 7);
        reply
    }

    pub fn ask(&mut self, kind: &str, body: Value) -> Value {
        let reply = self.attempt(kind, body);
        assert!(reply["error"].is_null(), "{kind}: {reply}");
        reply
    }

    pub fn press(&mut self, kind: &str) {
        self.ask(kind, json!({}));
    }

    /// Waits for a full redraw, which also brings the status up to date.
    pub fn view(&mut self, [x, y, columns, rows, shrink]: [i64; 5]) -> &Value {
        let views = self.views;
        self.ask("view", json!({ "x": x, "y": y, "columns": columns, "rows": rows, "shrink": shrink }));
        while self.views == views {
            self.receive();
        }
        &self.status
    }

    pub fn refresh(&mut self) -> &Value {
        self.view([0, 0, 64, 64, 0])
    }

    /// The live cells from (0, 0) to (63, 63).
    pub fn cells(&mut self) -> Vec<[usize; 2]> {
        self.refresh();
        (0..64 * 64).filter(|&at| self.shades[at] != 0).map(|at| [at % 64, at / 64]).collect()
    }

    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        let began = Instant::now();
        while !holds(&self.status) {
            assert!(began.elapsed() < PATIENCE, "{}", self.status);
            self.receive();
        }
    }

    pub fn go_to(&mut self, generation: u64) {
        self.ask("goto", json!({ "generation": generation.to_string() }));
        self.arrive(generation);
    }

    pub fn arrive(&mut self, generation: u64) {
        self.until(|status| status["generation"] == *generation.to_string() && status["running"] == false);
    }

    pub fn close(mut self) {
        self.socket.close(None).unwrap();
        while self.socket.read().is_ok() {}
    }

    /// Returns a reply, or applies and acknowledges a frame.
    fn receive(&mut self) -> Option<Value> {
        let frame = match self.socket.read().unwrap() {
            Message::Binary(frame) => frame,
            reply => return Some(serde_json::from_str(reply.to_text().unwrap()).unwrap()),
        };
        let (length, rest) = frame.split_first_chunk().unwrap();
        let (header, patches) = rest.split_at(u32::from_le_bytes(*length) as usize);
        let header: Value = serde_json::from_slice(header).unwrap();
        if let Some(viewport) = header["viewport"].as_object() {
            let [columns, rows] = ["columns", "rows"].map(|key| viewport[key].as_u64().unwrap() as usize);
            if header["fresh"] == true {
                (self.shades, self.views) = (vec![0; columns * rows], self.views + 1);
            }
            self.apply(patches, columns);
        }
        self.status = header["status"].clone();
        self.socket.send(Message::text(r#"{"type":"ack"}"#)).unwrap();
        None
    }

    fn apply(&mut self, mut patches: &[u8], columns: usize) {
        self.patch_bytes += patches.len();
        while let Some((head, blocks)) = patches.split_first_chunk::<7>() {
            let [left_low, left_high, top_low, top_high, width, height, packed] = head.map(usize::from);
            let corner = (top_low + 256 * top_high) * columns + left_low + 256 * left_high;
            for at in 0..width * height {
                let shade = if packed == 1 { 255 * (blocks[at / 8] >> (at % 8) & 1) } else { blocks[at] };
                self.shades[corner + at / width * columns + at % width] = shade;
            }
            patches = &blocks[(width * height).div_ceil(if packed == 1 { 8 } else { 1 })..];
        }
    }
}
