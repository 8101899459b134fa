//! Takes a client from its seed to the character list, against a server on 127.0.0.1.
//!
//! Both connections are enciphered, and the second is compressed. The ends see to all that.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use gamewire_uo::field::Features;
use gamewire_uo::packet::{
    AccountLogin, CharacterList, CharacterSlot, GameLogin, ListedServer, LoginSeed, SelectServer,
    ServerList, ServerRelay, SupportedFeatures,
};
use gamewire_uo::{ClientEnd, ClientPacket, Opening, Seed, ServerEnd, ServerPacket, Version};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Old enough that its features have 16 bits, so the server has to remember it.
const VERSION: Version = Version::new(6, 0, 9, 0);

fn main() -> Result<()> {
    println!("characters: {:?}", log_in()?);
    Ok(())
}

fn log_in() -> Result<Vec<String>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let port = listener.local_addr()?.port();
    let server = thread::spawn(move || {
        let mut versions_by_key = HashMap::new();
        let mut connections = listener.incoming().take(2);
        connections.try_for_each(|socket| serve(socket?, port, &mut versions_by_key))
    });
    let characters = play(port)?;
    server.join().map_err(|_| "the server has panicked")??;
    Ok(characters)
}

/// Answers one connection until the client closes it.
fn serve(
    mut socket: TcpStream,
    port: u16,
    versions_by_key: &mut HashMap<u32, Option<Version>>,
) -> Result<()> {
    let (mut end, mut buffer, address) = (ServerEnd::new(), [0; 4096], Ipv4Addr::LOCALHOST);
    while let count @ 1.. = socket.read(&mut buffer)? {
        end.receive(&buffer[..count]);
        let mut out = Vec::new();
        while let Some(packet) = end.next_packet()? {
            match packet {
                ClientPacket::AccountLogin(_) => {
                    let server =
                        ListedServer { name: "Home".into(), address, ..Default::default() };
                    let list = ServerList { servers: vec![server], ..Default::default() };
                    end.send(&list.into(), &mut out)?;
                }
                ClientPacket::SelectServer(_) => {
                    // A real server draws its keys at random.
                    let relay = ServerRelay { address, port, key: 0x5eed, ..Default::default() };
                    versions_by_key.insert(relay.key, end.client_version());
                    end.send(&relay.into(), &mut out)?;
                }
                ClientPacket::GameLogin(login) => {
                    if let Some(version) = versions_by_key.remove(&login.key).ok_or("a bad key")? {
                        end.set_client_version(version);
                    }
                    let features = SupportedFeatures { flags: Features::T2A, ..Default::default() };
                    end.send(&features.into(), &mut out)?;
                    let wren = CharacterSlot { name: "Wren".into(), ..Default::default() };
                    let list = CharacterList { characters: vec![wren], ..Default::default() };
                    end.send(&list.into(), &mut out)?;
                }
                _ => {}
            }
        }
        socket.write_all(&out)?;
    }
    Ok(())
}

fn play(port: u16) -> Result<Vec<String>> {
    let (account, password) = ("wren", "made-up");
    let mut client = Client::connect(port, LoginSeed::new(0x1234_5678, VERSION).into())?;
    client.send(AccountLogin {
        account: account.into(),
        password: password.into(),
        ..Default::default()
    })?;
    loop {
        match client.receive()? {
            ServerPacket::ServerList(list) => {
                let index = list.servers.first().ok_or("no server is listed")?.index;
                client.send(SelectServer { index, ..Default::default() })?;
            }
            ServerPacket::ServerRelay(ServerRelay { port, key, .. }) => {
                client = Client::connect(port, Seed { seed: key }.into())?;
                let (account, password) = (account.into(), password.into());
                client.send(GameLogin { key, account, password, ..Default::default() })?;
            }
            ServerPacket::CharacterList(list) => {
                return Ok(list.characters.into_iter().map(|slot| slot.name.into()).collect());
            }
            _ => {}
        }
    }
}

/// A client's end, and the socket that it knows nothing of.
struct Client {
    end: ClientEnd,
    socket: TcpStream,
}

impl Client {
    fn connect(port: u16, opening: Opening) -> Result<Self> {
        let (mut socket, mut out) = (TcpStream::connect((Ipv4Addr::LOCALHOST, port))?, Vec::new());
        socket.set_read_timeout(Some(Duration::from_secs(60)))?;
        let mut end = ClientEnd::open(opening, &mut out)?.enciphered();
        end.set_client_version(VERSION);
        socket.write_all(&out)?;
        Ok(Self { end, socket })
    }

    fn send(&mut self, packet: impl Into<ClientPacket>) -> Result<()> {
        let mut out = Vec::new();
        self.end.send(&packet.into(), &mut out)?;
        Ok(self.socket.write_all(&out)?)
    }

    fn receive(&mut self) -> Result<ServerPacket> {
        let mut buffer = [0; 4096];
        loop {
            if let Some(packet) = self.end.next_packet()? {
                return Ok(packet);
            }
            match self.socket.read(&mut buffer)? {
                0 => return Err("the server has closed the connection".into()),
                count => self.end.receive(&buffer[..count]),
            }
        }
    }
}

#[test]
fn a_client_reaches_the_character_list() {
    assert_eq!(log_in().unwrap(), ["Wren"]);
}
