//! A union is as large as its largest member, and each message is moved at that size. If one has
//! grown past its bound here, put the new member in a `Box`.

/// One test, which checks that each type has at most so many bytes.
macro_rules! at_most {
    ($protocol:ident: $($union:ty = $bytes:literal,)*) => {
        #[test]
        fn $protocol() {
            use gamewire::$protocol::*;

            let sizes = [$((stringify!($union), size_of::<$union>(), $bytes)),*];
            let grown: Vec<_> = sizes.iter().filter(|(_, size, bound)| size > bound).collect();
            assert!(grown.is_empty(), "{grown:?}");
        }
    };
}

at_most! { rf:
    Item = 264,
    Packet = 264,
    Reliable = 64,
    Signature = 32,
    Tracker = 88,
    packet::spawn_info::SpawnInfo = 32,
    packet::server_request::ServerRequest = 72,
    packet::server_message::ServerMessage = 56,
    packet::client_request::ClientRequest = 40,
    extension::GameInfoRequestExtension = 32,
    extension::GameInfoExtension = 88,
    extension::JoinRequestExtension = 72,
    extension::JoinAcceptExtension = 56,
}

at_most! { samp:
    Item = 328,
    ClientPacket = 88,
    ServerPacket = 112,
    ClientRpc = 152,
    ServerRpc = 328,
    rpc::server::Material = 104,
    query::ClientQuery = 96,
    query::ServerQuery = 176,
    offline::ClientOffline = 8,
    offline::ServerOffline = 32,
}

at_most! { gro:
    Item = 136,
    DoMessage = 136,
    Broadcast = 64,
    broadcast::Parameter = 32,
    Command = 72,
    BroadcastBody = 120,
    Entity = 16,
    DoArguments = 112,
    Dataset = 112,
    Rmc = 80,
    LobbyRequest = 64,
    LobbyResponse = 80,
    Handshake = 48,
    lobby::Credentials = 120,
}

at_most! { nexus:
    Item = 88,
    Wrapper = 3,
    Packet = 88,
    Command = 64,
    packet::ChatFormat = 24,
    packet::CombatEntry = 64,
    packet::EffectOutcome = 56,
    packet::StatValue = 12,
    packet::StoryActor = 120,
    packet::UnitExtra = 12,
    packet::UnitModel = 64,
    packet::VendorPrerequisite = 8,
    packet::WhoParameter = 64,
    packet::WorldPlacement = 24,
}

at_most! { uo:
    Item = 176,
    ClientPacket = 152,
    ServerPacket = 176,
    ShardQuery = 104,
}
