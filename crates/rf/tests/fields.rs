//! Quantised numbers, secrets, and life inside binrw.

use binrw::io::Cursor;
use binrw::{BinRead, BinWrite, binrw};
use gamewire_core::codec::Field;
use gamewire_core::inspect::Shape;
use gamewire_core::record::{Record, Value};
use gamewire_rf::Direction::{ToClient, ToServer};
use gamewire_rf::field::{DirectionPart, Pitch, Ratio, Velocity, VelocityPart, Weapon, Yaw};
use gamewire_rf::packet::{AfCritShot, Aim, Link, Movement, Ping, Pong, Sound};
use gamewire_rf::{Message, Packet, Vec3};

/// What a tool makes of `message` that reads its record's JSON, without `raw`.
fn through_json<T: Field>(message: &T) -> T {
    let fields = serde_json::from_str(&serde_json::to_string(&message.view()).unwrap()).unwrap();
    Record::new(T::SHAPE.name(), fields, Value::Null).parse().unwrap()
}

#[test]
fn quantised_numbers_survive_json() {
    // An odd stride that ends on the largest step, and meets every value of the low byte.
    for steps in (i16::MIN..=i16::MAX).step_by(15) {
        let (wide, part) = (steps.into(), VelocityPart::from_steps((steps as i8).into()));
        let movement = Movement {
            pitch: Pitch::from_steps(wide),
            yaw: Yaw::from_steps(wide),
            velocity: Velocity { dir_x: part, ..Default::default() },
            ..Default::default()
        };
        assert_eq!(through_json(&movement), movement);
        let aim = Aim { dir: [DirectionPart::from_steps(wide); 3].into(), ..Default::default() };
        assert_eq!(through_json(&aim), aim);
        let link = Link { ping: 0, packet_loss: Ratio::from_steps((steps as u8).into()) };
        assert_eq!(through_json(&link), link);
    }
}

#[test]
fn a_direction_is_packed_as_the_game_does() {
    let packed = [1.0, -1.0, 0.5, -0.5].map(|part| DirectionPart::as_the_game_packs(part).steps());
    assert_eq!(packed, [32767, -32767, 16383, -16383]);
}

#[test]
fn a_velocity_is_rounded_towards_zero() {
    let diagonal = std::f32::consts::FRAC_1_SQRT_2;
    let packed = [diagonal, -diagonal, 0.999, 1.0].map(|part| VelocityPart::from(part).steps());
    assert_eq!(packed, [89, -89, 126, 127]);
    assert_eq!(Velocity::saturating(Vec3::new(5.0, 5.0, 0.0)).dir_y.steps(), 89);
    for part in (-128..=127).map(VelocityPart::from_steps) {
        assert_eq!(VelocityPart::from(part.get()), part);
    }
}

#[test]
fn a_velocity_is_what_the_game_sees() {
    let seen = |dir_x, dir_y, z_negative| {
        let (dir_x, dir_y) = (VelocityPart::from_steps(dir_x), VelocityPart::from_steps(dir_y));
        Velocity { dir_x, dir_y, speed: 127, z_negative }.get().map(f32::round)
    };
    assert_eq!(seen(76, 0, true), Vec3::new(76.0, 0.0, -102.0));
    assert_eq!(seen(127, 127, false), Vec3::new(127.0, 127.0, 0.0));
    assert_eq!(seen(90, -90, false), Vec3::new(90.0, -90.0, 127.0));

    assert_eq!(Velocity::saturating(Vec3::new(600.0, 0.0, -800.0)).get().x.round(), 76.0);
    assert_eq!(Velocity::saturating(Vec3::default()), Velocity::default());
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    let velocity = Velocity { speed: 128, ..Default::default() };
    let error = Movement { velocity, ..Default::default() }.encode(ToServer).unwrap_err();
    assert_eq!(error.path(), "velocity.speed");
    let error = AfCritShot { weapon: Weapon::NONE, ..Default::default() }.encode(ToClient);
    assert_eq!(
        error.unwrap_err().to_string(),
        "af_crit_shot.weapon at bit 8: -1 is out of range: 0 to 255"
    );
}

#[test]
fn a_sound_from_nowhere_keeps_its_nan() {
    let bytes = [&[7, 0][..], &[0xff; 12]].concat();
    let sound = Sound::decode(&bytes, ToClient).unwrap();
    assert!(sound.pos.x.is_nan());
    assert_eq!(sound.encode(ToClient).unwrap(), bytes);
}

fn secrets(shape: &Shape, found: &mut Vec<String>) {
    match shape {
        Shape::Optional(inner) | Shape::List(inner) => secrets(inner, found),
        Shape::Choice(union) => union.members().iter().for_each(|it| secrets(it.shape(), found)),
        Shape::Struct(info) => {
            for field in info.fields() {
                found
                    .extend(field.is_secret().then(|| format!("{}.{}", info.name(), field.name())));
                secrets(field.shape(), found);
            }
        }
        _ => {}
    }
}

#[test]
fn passwords_keys_and_commands_are_secret() {
    let mut found = Vec::new();
    secrets(&Packet::SHAPE, &mut found);
    let expected = "join_request.password join_option.value rcon_request.password rcon.command \
                    stats_key.key";
    assert_eq!(found.join(" "), expected);
}

#[test]
fn packets_nest_in_a_users_own_binrw_type() {
    #[binrw]
    #[brw(little)]
    struct Entry {
        first: Packet,
        second: Packet,
        time: u16,
    }

    let bytes = [0x18, 1, 0, 0xaa, 0x19, 0, 0, 5, 0];
    let entry = Entry::read(&mut Cursor::new(bytes)).unwrap();
    assert_eq!(entry.first, Ping { trailing: [0xaa].into() }.into());
    assert_eq!((&entry.second, entry.time), (&Pong::default().into(), 5));
    let mut out = Cursor::new(Vec::new());
    entry.write(&mut out).unwrap();
    assert_eq!(out.into_inner(), bytes);
}
