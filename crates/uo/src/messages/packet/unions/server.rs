use gamewire_core::message;

use crate::layers::packet_header::FromServer;
use crate::packet::*;

/// A whole packet from a server: its id, any length and subcommand, and its body.
#[message(big, id_type = u32, framing = FromServer)]
pub enum ServerPacket {
    Damage(Damage) = 0x0b,
    Status(Status) = 0x11,
    HealthBar(HealthBar) = 0x17,
    WorldItem(WorldItem) = 0x1a,
    LoginConfirm(LoginConfirm) = 0x1b,
    AsciiMessage(AsciiMessage) = 0x1c,
    RemoveObject(RemoveObject) = 0x1d,
    MobileUpdate(MobileUpdate) = 0x20,
    MoveReject(MoveReject) = 0x21,
    MoveAck(MoveAck) = 0x22,
    DragEffect(DragEffect) = 0x23,
    OpenContainer(OpenContainer) = 0x24,
    ContainerItem(ContainerItem) = 0x25,
    LiftReject(LiftReject) = 0x27,
    DropAccepted(DropAccepted) = 0x29,
    #[wire(shared)]
    DeathStatus(DeathStatus) = 0x2c,
    Attributes(Attributes) = 0x2d,
    Equip(Equip) = 0x2e,
    Swing(Swing) = 0x2f,
    Pathfind(Pathfind) = 0x38,
    Skills(Skills) = 0x3a,
    CloseVendor(CloseVendor) = 0x3b,
    ContainerContents(ContainerContents) = 0x3c,
    PersonalLight(PersonalLight) = 0x4e,
    GlobalLight(GlobalLight) = 0x4f,
    #[wire(since = 2)]
    ShardStats(ShardStats) = 0x51,
    PopupMessage(PopupMessage) = 0x53,
    Sound(Sound) = 0x54,
    LoginComplete(LoginComplete) = 0x55,
    Time(Time) = 0x5b,
    Weather(Weather) = 0x65,
    #[wire(shared)]
    Target(Target) = 0x6c,
    Music(Music) = 0x6d,
    Animation(Animation) = 0x6e,
    #[wire(shared)]
    SecureTrade(SecureTrade) = 0x6f,
    Effect(Effect) = 0x70,
    #[wire(shared)]
    WarMode(WarMode) = 0x72,
    #[wire(shared)]
    Ping(Ping) = 0x73,
    BuyList(BuyList) = 0x74,
    ServerChange(ServerChange) = 0x76,
    MobileMoving(MobileMoving) = 0x77,
    MobileIncoming(MobileIncoming) = 0x78,
    Menu(Menu) = 0x7c,
    LoginDenied(LoginDenied) = 0x82,
    DeleteResult(DeleteResult) = 0x85,
    CharacterListUpdate(CharacterListUpdate) = 0x86,
    Paperdoll(Paperdoll) = 0x88,
    CorpseEquipment(CorpseEquipment) = 0x89,
    ServerRelay(ServerRelay) = 0x8c,
    #[wire(shared)]
    HuePicker(HuePicker) = 0x95,
    ForceMove(ForceMove) = 0x97,
    #[wire(shared)]
    MobileName(MobileName) = 0x98,
    MultiTarget(MultiTarget) = 0x99,
    #[wire(shared)]
    AsciiPrompt(AsciiPrompt) = 0x9a,
    SellList(SellList) = 0x9e,
    Hits(Hits) = 0xa1,
    Mana(Mana) = 0xa2,
    Stamina(Stamina) = 0xa3,
    OpenUrl(OpenUrl) = 0xa5,
    ScrollMessage(ScrollMessage) = 0xa6,
    ServerList(ServerList) = 0xa8,
    CharacterList(CharacterList) = 0xa9,
    Combatant(Combatant) = 0xaa,
    UnicodeMessage(UnicodeMessage) = 0xae,
    DeathAnimation(DeathAnimation) = 0xaf,
    Gump(Gump) = 0xb0,
    Profile(Profile) = 0xb8,
    SupportedFeatures(SupportedFeatures) = 0xb9,
    QuestArrow(QuestArrow) = 0xba,
    Season(Season) = 0xbc,
    ClientVersionRequest(ClientVersionRequest) = 0xbd,
    #[wire(shared)]
    Extended(Extended) = 0xbf,
    FastwalkKeys(FastwalkKeys) = 0xbf_0001,
    FastwalkAddKey(FastwalkAddKey) = 0xbf_0002,
    CloseGump(CloseGump) = 0xbf_0004,
    PartyMembers(PartyMembers) = 0xbf_0006_01,
    PartyMemberRemoved(PartyMemberRemoved) = 0xbf_0006_02,
    #[wire(shared)]
    PartyPrivateMessage(PartyPrivateMessage) = 0xbf_0006_03,
    PartyMessage(PartyMessage) = 0xbf_0006_04,
    PartyInvitation(PartyInvitation) = 0xbf_0006_07,
    MapChange(MapChange) = 0xbf_0008,
    #[wire(shared)]
    CloseStatus(CloseStatus) = 0xbf_000c,
    EquipmentInfo(EquipmentInfo) = 0xbf_0010,
    ContextMenu(ContextMenu) = 0xbf_0014,
    CloseWindow(CloseWindow) = 0xbf_0016,
    MapPatches(MapPatches) = 0xbf_0018,
    BondedStatus(BondedStatus) = 0xbf_0019_00,
    StatLocks(StatLocks) = 0xbf_0019_02,
    Spellbook(Spellbook) = 0xbf_001b,
    HouseRevision(HouseRevision) = 0xbf_001d,
    ClearWeaponAbility(ClearWeaponAbility) = 0xbf_0021,
    DamageOld(DamageOld) = 0xbf_0022,
    ToggleAbility(ToggleAbility) = 0xbf_0025,
    SpeedMode(SpeedMode) = 0xbf_0026,
    HuedEffect(HuedEffect) = 0xc0,
    ClilocMessage(ClilocMessage) = 0xc1,
    #[wire(shared)]
    UnicodePrompt(UnicodePrompt) = 0xc2,
    ParticleEffect(ParticleEffect) = 0xc7,
    #[wire(shared)]
    ViewRange(ViewRange) = 0xc8,
    #[wire(since = 2, shared)]
    TripTime(TripTime) = 0xc9,
    #[wire(since = 2, shared)]
    UdpTripTime(UdpTripTime) = 0xca,
    ClilocAffixMessage(ClilocAffixMessage) = 0xcc,
    #[wire(shared)]
    Logout(Logout) = 0xd1,
    Tooltip(Tooltip) = 0xd6,
    #[wire(shared)]
    EncodedCommand(EncodedCommand) = 0xd7,
    TooltipRevision(TooltipRevision) = 0xdc,
    CompressedGump(CompressedGump) = 0xdd,
    Buff(Buff) = 0xdf,
    AnimationV2(AnimationV2) = 0xe2,
    #[wire(since = 2)]
    KeyExchange(KeyExchange) = 0xe3,
    #[wire(since = 2)]
    TimeSync(TimeSync) = 0xf2,
    WorldObject(WorldObject) = 0xf3,
    BoatMove(BoatMove) = 0xf6,
    WorldObjectList(WorldObjectList) = 0xf7,
    Unknown(Unknown) = _,
}
