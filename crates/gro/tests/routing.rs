//! Each row of the game's routing table.

use gamewire_gro::field::Target;
use gamewire_gro::routing::Destination::{self, EveryoneElse, Player, Server};
use gamewire_gro::routing::{EntityFlags, route};

const NEITHER: EntityFlags = EntityFlags(0);
const MASTER: EntityFlags = EntityFlags(1);
const SERVER: EntityFlags = EntityFlags(2);
const BOTH: EntityFlags = EntityFlags(3);

fn routed(target: u8, copy: EntityFlags) -> (bool, Option<Destination>) {
    let route = route(Target(target), copy);
    (route.runs_here, route.sent_to)
}

macro_rules! rows {
    ($($name:ident: $target:literal, $copy:ident => $runs_here:literal, $sent_to:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(routed($target, $copy), ($runs_here, $sent_to));
        }
    )*};
}

rows! {
    all_from_a_plain_copy: 0, NEITHER => true, Some(EveryoneElse);
    all_from_a_clients_master: 0, MASTER => true, Some(EveryoneElse);
    all_from_the_servers_copy: 0, SERVER => true, Some(EveryoneElse);
    all_from_the_servers_master: 0, BOTH => true, Some(EveryoneElse);
    server_from_a_plain_copy: 1, NEITHER => false, Some(Server);
    server_from_a_clients_master: 1, MASTER => false, Some(Server);
    server_from_the_servers_copy: 1, SERVER => true, None;
    server_from_the_servers_master: 1, BOTH => true, None;
    master_from_a_plain_copy: 2, NEITHER => false, Some(Player);
    master_from_a_clients_master: 2, MASTER => true, None;
    master_from_the_servers_copy: 2, SERVER => false, Some(Player);
    master_from_the_servers_master: 2, BOTH => true, None;
}

#[test]
fn target_3_reaches_nobody() {
    for copy in [NEITHER, MASTER, SERVER, BOTH] {
        assert_eq!(routed(3, copy), (false, None));
    }
}
