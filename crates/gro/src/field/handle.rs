use gamewire_core::enumeration;

const INSTANCE_BITS: u32 = 22;

enumeration! {
    #![binrw]

    /// Names a duplicated object: its class in the top 10 bits, and its instance in the others.
    ///
    /// Entities have handles of their own, which are plain numbers.
    #[doc(alias = "DOHandle")]
    pub struct Handle(u32) as hex {
        /// Station 1, which emulators take for themselves. Their clients count up from 2.
        SERVER_STATION = 0x05c0_0001,
        /// The emulators' message broker.
        MESSAGE_BROKER = 0x08c0_0005,
    }

    /// The kind of a duplicated object. Other games on the same library number theirs differently.
    pub struct Class(u16) {
        DEFAULT_CELL = 7,
        SESSION_CLOCK = 13,
        PLAYER = 19,
        RDV_INFO = 20,
        SESSION_INFOS = 21,
        ROOT = 22,
        /// A machine in the match.
        STATION = 23,
        SESSION = 24,
        ID_GENERATOR = 25,
        PROMOTION_REFEREE = 26,
        /// Takes broadcast messages.
        MESSAGE_BROKER = 35,
    }
}

impl Handle {
    /// The handle of an object, unless the class needs more than 10 bits or the instance more than 22.
    pub const fn new(class: Class, instance: u32) -> Option<Self> {
        let handle = Self((class.0 as u32) << INSTANCE_BITS | instance);
        if handle.class().0 == class.0 && handle.instance() == instance {
            Some(handle)
        } else {
            None
        }
    }

    /// The object's class.
    pub const fn class(self) -> Class {
        Class((self.0 >> INSTANCE_BITS) as u16)
    }

    /// The object's number within its class.
    pub const fn instance(self) -> u32 {
        self.0 & ((1 << INSTANCE_BITS) - 1)
    }
}
