// As in a crate that depends on a protocol's crate alone, `gamewire_core` is not in scope here.
#[no_implicit_prelude]
mod declarations {
    use ::gamewire_core::message;

    #[message(Lsb0)]
    pub struct Chat {
        pub channel: u8,
    }
}

fn main() {}
