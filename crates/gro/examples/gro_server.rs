//! A match server that lets every client join, and prints and echoes its entity commands.
//!
//! Run it as `cargo run --example gro_server [ADDRESS]`. It has no world for the game to load.

use std::error::Error;
use std::io;

use gamewire_gro::do_message::{DoGetParticipantsResponse, DoJoinResponse, Participant};
use gamewire_gro::end::{Config, Peer, ServerEvent, UdpDriver};
use gamewire_gro::field::{Class, Handle, Target};
use gamewire_gro::{DoMessage, PORT, Server};

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let address = std::env::args().nth(1).unwrap_or(format!("127.0.0.1:{PORT}"));
    let server = UdpDriver::bind(address, Server::new(Config::default())).await?;
    println!("listening on {}", server.socket().local_addr()?);
    serve(server).await
}

pub(crate) async fn serve(mut server: UdpDriver<Server>) -> io::Result<()> {
    let mut call_id = 0;
    loop {
        let (peer, event) = server.next_event().await?;
        let outcome = match event {
            ServerEvent::Join(_) => server.accept(peer).map_err(Into::into),
            ServerEvent::Message(message) => play(&mut server, peer, message, &mut call_id),
            other => {
                println!("{peer}: {other:?}");
                Ok(())
            }
        };
        // A client that sends nonsense, or does not keep up, loses only its own connection.
        if let Err(error) = outcome {
            println!("{peer}: {error}");
            server.close(peer);
        }
    }
}

fn play(
    server: &mut Server,
    peer: Peer,
    message: DoMessage,
    call_id: &mut u16,
) -> Result<(), Box<dyn Error>> {
    match message {
        DoMessage::DoGetParticipantsRequest(request) => {
            let participants = vec![Participant { urls: request.urls }];
            let reply =
                DoGetParticipantsResponse { success: 1, participants, ..Default::default() };
            server.send(peer, &DoMessage::from(reply))?;
        }
        DoMessage::DoJoinRequest(_) => {
            // The server is station 1.
            let station = peer.index().and_then(|it| Handle::new(Class::STATION, it as u32 + 2));
            server.connect_back(peer, station.ok_or("no station is free")?)?;
            let reply = DoJoinResponse {
                success: 1,
                station,
                master_station: Some(Handle::SERVER_STATION),
                url_count: Some(0),
                ..Default::default()
            };
            server.send(peer, &DoMessage::from(reply))?;
        }
        other => {
            for buffer in other.commands() {
                let mut buffer = buffer?;
                println!("{peer}: entity {}: {:?}", buffer.handle, buffer.commands);
                // Only with this target does every copy of an entity take a command.
                let commands = buffer.commands.into_iter();
                buffer.commands = commands.map(|it| it.with_target(Target::ALL)).collect();
                *call_id = call_id.wrapping_add(1);
                let echo = DoMessage::entity_command(*call_id, Handle::SERVER_STATION, &buffer)?;
                server.send(peer, &echo)?;
            }
        }
    }
    Ok(())
}
