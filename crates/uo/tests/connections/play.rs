//! A few minutes of made-up play: a walk through a village, a talk, a shop, a dialog and a fight.

use gamewire_uo::field::*;
use gamewire_uo::packet::*;

use crate::talk::{KEY, NEW, Talk, packet};

const PLAYER: Serial = Serial(0x0000_1a2b);
const BACKPACK: Serial = Serial(0x4001_0c00);
const VILLAGERS: [&str; 8] = [
    "a ferryman",
    "a baker",
    "a beekeeper",
    "a net mender",
    "a lamplighter",
    "a cooper",
    "a grey goose",
    "a marsh rat",
];
const THINGS: [&str; 6] =
    ["rye loaf", "jar of honey", "coil of rope", "tallow candle", "oak bucket", "smoked eel"];
const CHAT: [(&str, &str); 4] = [
    ("Good morning! Is the ferry running?", "Not until the fog lifts, and that may be noon."),
    ("Where can I buy bread?", "Past the well, under the sign of the crooked sheaf."),
    ("Schönes Wetter für Gänse.", "I know no word of that, but the goose seems pleased."),
    ("Any work for me?", "A rat has been at my nets. Rid me of it and name your price."),
];

pub(crate) fn game_connection() -> Talk {
    let mut talk = Talk::game(NEW, KEY, false);
    enter_world(&mut talk);
    for (round, (question, answer)) in (0..).zip(CHAT) {
        meet(&mut talk, round * 2..round * 2 + 2);
        walk(&mut talk, round);
        chat(&mut talk, round, question, answer);
    }
    open_backpack(&mut talk);
    shop(&mut talk);
    read_notice(&mut talk);
    fight(&mut talk);
    talk.client([Logout::default().into()]);
    talk.server([packet!(Logout { acknowledged: true.into() })]);
    talk
}

fn villager(number: u16) -> Serial {
    Serial(0x0000_2c40 + u32::from(number) * 7)
}

fn item(number: u16) -> Serial {
    Serial(0x4001_0c10 + u32::from(number) * 3)
}

fn revision(serial: Serial) -> u32 {
    serial.0.wrapping_mul(0x9e37_79b9) >> 6
}

fn tooltip_revision(serial: Serial) -> ServerPacket {
    packet!(TooltipRevision { serial, revision: revision(serial) | 0x4000_0000 })
}

fn tooltip(serial: Serial, name: &str) -> ServerPacket {
    let mut properties =
        vec![Property { cliloc: 1_050_045, arguments: format!(" \t{name}\t ").into() }];
    if serial.0 >= 0x4000_0000 {
        properties.push(Property { cliloc: 1_072_789, arguments: "2".into() });
    }
    packet!(Tooltip { serial, revision: revision(serial), properties })
}

fn incoming(serial: Serial, number: u16) -> MobileIncoming {
    let layers = [Layer::SHOES, Layer::PANTS, Layer::SHIRT, Layer::HAIR];
    let worn = (0..).zip(layers).map(|(index, layer)| Equipment {
        serial: item(100 + number * 4 + index),
        graphic: Graphic(0x1517 + index * 0x22),
        layer,
        hue: Some(index % 2 * (0x44e + number)),
    });
    MobileIncoming {
        serial,
        body: Graphic(0x190 + number % 2),
        x: 1210 + number * 3,
        y: 880 + number % 5,
        hue: 0x83ea + number,
        notoriety: Notoriety::INNOCENT,
        equipment: worn.collect(),
        ..Default::default()
    }
}

fn status() -> ServerPacket {
    let basics =
        StatusBasics { strength: 60, dexterity: 25, stamina: 25, gold: 140, ..Default::default() };
    packet!(Status {
        serial: PLAYER,
        name: "Wren".into(),
        hits: 80,
        hits_max: 80,
        level: 5,
        basics: Some(basics),
        weight_max: Some(250),
        race: Some(Race::HUMAN),
        stat_cap: Some(225),
        followers: Some(0),
        followers_max: Some(5),
        combat: Some(StatusCombat { damage_min: 4, damage_max: 9, ..Default::default() }),
    })
}

fn enter_world(talk: &mut Talk) {
    let (serial, body, x, y) = (PLAYER, Graphic(0x191), 1210, 880);
    talk.server([
        packet!(LoginConfirm { serial, body, x, y, map_width: 7168, map_height: 4096 }),
        packet!(MapChange { map: Map::TRAMMEL }),
        packet!(Season { season: SeasonKind::AUTUMN, play_sound: true.into() }),
        packet!(MobileUpdate { serial, body, x, y, hue: 0x83ea }),
        packet!(GlobalLight { level: 6 }),
        packet!(PersonalLight { serial }),
        incoming(PLAYER, 9).into(),
        status(),
        WarMode::default().into(),
        LoginComplete::default().into(),
        packet!(Time { hour: 7, minute: 40 }),
    ]);
    talk.client([
        packet!(ScreenSize { width: 1280, height: 720 }),
        packet!(Language { language: "ENU".into() }),
        packet!(MobileQuery { r#type: QueryType::SKILLS, serial }),
    ]);
    let skill = |id| {
        let value = if id % 19 == 0 { 500 } else { 0 };
        Skill { id, value, base: value, lock: Lock::UP, cap: Some(1000) }
    };
    let skills = Some((1..=58).map(skill).collect());
    talk.server([packet!(Skills { r#type: SkillsType::ALL_WITH_CAPS, skills })]);
}

/// Some villagers and some things on the ground come into view, and their tooltips are fetched.
fn meet(talk: &mut Talk, numbers: std::ops::Range<u16>) {
    let (mut sights, mut named) = (Vec::new(), Vec::new());
    for number in numbers {
        let mobile = incoming(villager(number), number);
        named.push((mobile.serial, VILLAGERS[usize::from(number)]));
        named.extend(mobile.equipment.iter().take(3).map(|worn| (worn.serial, "homespun wear")));
        sights.push(mobile.into());
        for thing in [number * 2, number * 2 + 1] {
            let (serial, graphic) = (item(40 + thing), Graphic(0x09d0 + thing * 5));
            let (x, y) = (1206 + thing * 2, 877 + thing % 7);
            let object = PlacedObject { serial, graphic, amount: 1, x, y, ..Default::default() };
            sights.push(packet!(WorldObject { object: PlacedObject { amount_2: 1, ..object } }));
            named.push((serial, THINGS[usize::from(thing) % THINGS.len()]));
        }
    }
    talk.server(sights.into_iter().chain(named.iter().map(|it| tooltip_revision(it.0))));
    talk.client([packet!(TooltipRequest { serials: named.iter().map(|it| it.0).collect() })]);
    talk.server(named.into_iter().map(|(serial, name)| tooltip(serial, name)));
}

fn walk(talk: &mut Talk, round: u16) {
    for step in round * 7..round * 7 + 7 {
        let (sequence, notoriety) = (step as u8, Notoriety::INNOCENT);
        let direction = Facing(Facing::RUNNING_EAST.0 + (step / 5 % 2) as u8);
        talk.client([packet!(MoveRequest { direction, sequence })]);
        talk.server([packet!(MoveAck { sequence, notoriety })]);
        talk.server([step, step + 1].map(|turn| {
            let number = turn % (round * 2 + 2);
            let MobileIncoming { serial, body, x, y, hue, .. } = incoming(villager(number), number);
            let (x, y, direction) = (x + step / 3, y + step % 3, Facing((turn * 3 % 8) as u8));
            packet!(MobileMoving { serial, body, x, y, direction, hue, notoriety })
        }));
    }
    talk.client([packet!(Ping { sequence: round as u8 })]);
    talk.server([packet!(Ping { sequence: round as u8 })]);
}

fn speaker(serial: Serial) -> Speaker {
    Speaker { serial, graphic: Graphic(0x190), hue: 0x3b2, font: 3, ..Default::default() }
}

fn chat(talk: &mut Talk, round: u16, question: &str, answer: &str) {
    let keywords = question.contains("buy").then(|| vec![0x171].into());
    let r#type = SpeechType(if keywords.is_some() { 0xc0 } else { 0 });
    let (hue, font, language, text) = (0x3b2, 3, "ENU".into(), question.into());
    talk.client([packet!(SpeechRequest { r#type, hue, font, language, keywords, text })]);
    let lines =
        [(PLAYER, "Wren", question), (villager(round), VILLAGERS[usize::from(round)], answer)];
    for (serial, name, text) in lines {
        let (speaker, language) = (speaker(serial), "ENU".into());
        talk.server([packet!(UnicodeMessage {
            speaker,
            language,
            name: name.into(),
            text: text.into(),
        })]);
    }
}

fn contained(number: u16, container: Serial) -> ContainedItem {
    ContainedItem {
        serial: item(number),
        graphic: Graphic(0x09d0 + number * 5),
        amount: 1 + number % 4 * 6,
        x: 44 + number * 17 % 90,
        y: 65 + number * 29 % 70,
        grid: Some(number as u8),
        container,
        ..Default::default()
    }
}

fn open_backpack(talk: &mut Talk) {
    talk.client([packet!(DoubleClick { serial: BACKPACK })]);
    let window = [
        packet!(OpenContainer {
            serial: BACKPACK,
            gump: Graphic(0x3c),
            container_type: Some(0x7d)
        }),
        packet!(ContainerContents { items: (0..12).map(|it| contained(it, BACKPACK)).collect() }),
    ];
    talk.server(window.into_iter().chain((0..12).map(|number| tooltip_revision(item(number)))));
    talk.client([packet!(TooltipRequest { serials: (0..12).map(item).collect() })]);
    talk.server((0..12).zip(THINGS.iter().cycle()).map(|(it, name)| tooltip(item(it), name)));
    for number in 0..4 {
        let serial = item(number);
        talk.client([packet!(LiftRequest { serial, amount: 1 })]);
        talk.server([packet!(RemoveObject { serial }), packet!(Sound { sound: 0x57 })]);
        talk.client([packet!(DropRequest { serial, x: 60, y: 90, container: BACKPACK })]);
        let item = ContainedItem { x: 60, y: 90, ..contained(number, BACKPACK) };
        talk.server([packet!(ContainerItem { item }), tooltip_revision(serial)]);
    }
}

fn shop(talk: &mut Talk) {
    let (vendor, stock) = (villager(1), item(30));
    talk.client([packet!(ContextMenuRequest { serial: vendor })]);
    let entry = |index| ContextMenuEntry { index, cliloc: 3_006_103, ..Default::default() };
    talk.server([packet!(ContextMenu {
        serial: vendor,
        entries: Some((0..3).map(entry).collect())
    })]);
    talk.client([packet!(ContextMenuResponse { serial: vendor, index: 1 })]);
    let prices = (3..).zip(THINGS).map(|(price, name)| PricedItem { price, name: name.into() });
    talk.server([
        packet!(Equip { serial: stock, layer: Layer::SHOP_STOCK, mobile: vendor }),
        packet!(ContainerContents { items: (20..26).map(|it| contained(it, stock)).collect() }),
        packet!(BuyList { container: stock, items: prices.collect() }),
        packet!(OpenContainer { serial: vendor, gump: Graphic(0x30) }),
    ]);
    let items = vec![BoughtItem { layer: Layer::SHOP_STOCK, serial: item(20), amount: 2 }];
    talk.client([packet!(BuyRequest { vendor, flag: 2, items })]);
    let (name, text) = ("a baker".into(), "Six coins. Mind, they are still hot.".into());
    talk.server([
        packet!(CloseVendor { vendor }),
        packet!(ContainerItem { item: contained(13, BACKPACK) }),
        packet!(AsciiMessage { speaker: speaker(vendor), name, text }),
        status(),
    ]);
}

fn read_notice(talk: &mut Talk) {
    let (serial, type_id) = (Serial(1), 0x6b1d_44e0);
    talk.client([packet!(DoubleClick { serial: item(41) })]);
    let lines =
        ["Village notices", "The ferry waits for the fog.", "Lost: one goose.", "Sign here"];
    let texts = (0..lines.len()).map(|at| format!("{{ text 30 {} 1153 {at} }}", 30 + at * 25));
    let layout = format!(
        "{{ page 0 }}{{ resizepic 0 0 9200 320 200 }}{}{{ button 30 160 4005 4007 1 0 1 }}",
        texts.collect::<String>()
    );
    let (layout, lines) = (layout.into(), lines.into_iter().map(Into::into).collect());
    talk.server([packet!(CompressedGump { serial, type_id, x: 50, y: 50, layout, lines })]);
    let entries = Some(vec![GumpEntry { id: 0, text: "Wren".into() }]);
    talk.client([packet!(GumpResponse { serial, type_id, button: 1, entries })]);
}

fn fight(talk: &mut Talk) {
    let serial = villager(7);
    talk.client([packet!(WarMode { war: true.into() }), packet!(AttackRequest { serial })]);
    talk.server([packet!(WarMode { war: true.into() }), packet!(Combatant { serial })]);
    for blow in 1..=5 {
        talk.server([
            packet!(Swing { attacker: PLAYER, defender: serial }),
            packet!(Animation { serial: PLAYER, action: 9, frame_count: 7, repeat_count: 1 }),
            packet!(Sound { sound: 0x23b, x: 1231, y: 882 }),
            packet!(Damage { serial, amount: 4 + blow % 3 }),
            packet!(Hits { serial, max: 25, current: 25 - blow * 5 }),
            packet!(Stamina { serial: PLAYER, max: 25, current: 25 - blow }),
        ]);
    }
    let path = EffectPath { r#type: EffectType::ON_SOURCE, source: PLAYER, ..Default::default() };
    let (speaker, name, arguments) = (speaker(Serial::NOBODY), "System".into(), "12".into());
    talk.server([
        packet!(DeathAnimation { serial, corpse: item(31) }),
        packet!(RemoveObject { serial }),
        packet!(HuedEffect { path: EffectPath { graphic: Graphic(0x376a), duration: 32, ..path } }),
        packet!(ClilocMessage { speaker, cliloc: 1_019_051, name, arguments }),
    ]);
}
