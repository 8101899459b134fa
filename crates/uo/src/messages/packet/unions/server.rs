use gamewire_core::message;

use crate::layers::packet_header::FromServer;
use crate::packet::*;

/// A whole packet from a server: its id, any length and subcommand, and its body.
#[message(big, id_type = u32, framing = FromServer)]
pub enum ServerPacket {
    Damage(Damage) = 0x0b,
    Status(Status) = 0x11,
    #[wire(since = 2, name = "status")]
    RevisedStatus(RevisedStatus) = 0x11,
    #[wire(since = 2)]
    Follow(Follow) = 0x15,
    #[wire(since = 2)]
    HealthBarV2(HealthBarV2) = 0x16,
    HealthBar(HealthBar) = 0x17,
    WorldItem(WorldItem) = 0x1a,
    LoginConfirm(LoginConfirm) = 0x1b,
    #[wire(since = 2, name = "login_confirm")]
    RevisedLoginConfirm(RevisedLoginConfirm) = 0x1b,
    AsciiMessage(AsciiMessage) = 0x1c,
    RemoveObject(RemoveObject) = 0x1d,
    MobileUpdate(MobileUpdate) = 0x20,
    MoveReject(MoveReject) = 0x21,
    MoveAck(MoveAck) = 0x22,
    DragEffect(DragEffect) = 0x23,
    OpenContainer(OpenContainer) = 0x24,
    ContainerItem(ContainerItem) = 0x25,
    #[wire(since = 2)]
    Kick(Kick) = 0x26,
    LiftReject(LiftReject) = 0x27,
    DropAccepted(DropAccepted) = 0x29,
    #[wire(since = 2)]
    GodModeReply(GodModeReply) = 0x2b,
    #[wire(shared)]
    DeathStatus(DeathStatus) = 0x2c,
    Attributes(Attributes) = 0x2d,
    Equip(Equip) = 0x2e,
    Swing(Swing) = 0x2f,
    #[wire(since = 2)]
    PetWindow(PetWindow) = 0x31,
    #[wire(since = 2)]
    Pause(Pause) = 0x33,
    Pathfind(Pathfind) = 0x38,
    Skills(Skills) = 0x3a,
    #[wire(since = 2, name = "skills")]
    RevisedSkills(RevisedSkills) = 0x3a,
    CloseVendor(CloseVendor) = 0x3b,
    ContainerContents(ContainerContents) = 0x3c,
    #[wire(since = 2, name = "container_contents")]
    RevisedContainerContents(RevisedContainerContents) = 0x3c,
    #[wire(since = 2)]
    LiveMapStatics(LiveMapStatics) = 0x3f_00,
    #[wire(since = 2)]
    LiveMapSizes(LiveMapSizes) = 0x3f_01,
    #[wire(since = 2)]
    LiveMapLogin(LiveMapLogin) = 0x3f_02,
    #[wire(since = 2)]
    LiveMapRefresh(LiveMapRefresh) = 0x3f_03,
    #[wire(since = 2)]
    LiveMapChecksumsRequest(LiveMapChecksumsRequest) = 0x3f_ff,
    #[wire(since = 2)]
    LiveMapTerrain(LiveMapTerrain) = 0x40,
    PersonalLight(PersonalLight) = 0x4e,
    GlobalLight(GlobalLight) = 0x4f,
    #[wire(since = 2)]
    ShardStats(ShardStats) = 0x51,
    PopupMessage(PopupMessage) = 0x53,
    Sound(Sound) = 0x54,
    LoginComplete(LoginComplete) = 0x55,
    #[wire(since = 2, shared)]
    MapPin(MapPin) = 0x56,
    Time(Time) = 0x5b,
    Weather(Weather) = 0x65,
    #[wire(since = 2, shared)]
    BookPages(BookPages) = 0x66,
    #[wire(shared)]
    Target(Target) = 0x6c,
    #[wire(since = 2, shared, name = "target")]
    RevisedTarget(RevisedTarget) = 0x6c,
    Music(Music) = 0x6d,
    Animation(Animation) = 0x6e,
    #[wire(shared)]
    SecureTrade(SecureTrade) = 0x6f,
    Effect(Effect) = 0x70,
    #[wire(since = 2)]
    BulletinBoardOpen(BulletinBoardOpen) = 0x71_00,
    #[wire(since = 2)]
    BulletinBoardSummary(Box<BulletinBoardSummary>) = 0x71_01,
    #[wire(since = 2)]
    BulletinBoardText(Box<BulletinBoardText>) = 0x71_02,
    #[wire(shared)]
    WarMode(WarMode) = 0x72,
    #[wire(shared)]
    Ping(Ping) = 0x73,
    BuyList(BuyList) = 0x74,
    ServerChange(ServerChange) = 0x76,
    MobileMoving(MobileMoving) = 0x77,
    MobileIncoming(MobileIncoming) = 0x78,
    #[wire(since = 2)]
    Sequence(Sequence) = 0x7b,
    Menu(Menu) = 0x7c,
    #[wire(since = 2)]
    ChangeCharacter(ChangeCharacter) = 0x81,
    LoginDenied(LoginDenied) = 0x82,
    DeleteResult(DeleteResult) = 0x85,
    CharacterListUpdate(CharacterListUpdate) = 0x86,
    Paperdoll(Paperdoll) = 0x88,
    CorpseEquipment(CorpseEquipment) = 0x89,
    #[wire(since = 2)]
    SignGump(SignGump) = 0x8b,
    ServerRelay(ServerRelay) = 0x8c,
    #[wire(since = 2)]
    MapDetails(MapDetails) = 0x90,
    #[wire(since = 2, shared)]
    BookHeader(BookHeader) = 0x93,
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
    #[wire(since = 2, name = "character_list")]
    RevisedCharacterList(RevisedCharacterList) = 0xa9,
    Combatant(Combatant) = 0xaa,
    #[wire(since = 2)]
    TextEntry(TextEntry) = 0xab,
    UnicodeMessage(UnicodeMessage) = 0xae,
    DeathAnimation(DeathAnimation) = 0xaf,
    Gump(Gump) = 0xb0,
    #[wire(since = 2)]
    ChatMessage(ChatMessage) = 0xb2,
    #[wire(since = 2)]
    ObjectHelp(ObjectHelp) = 0xb7,
    Profile(Profile) = 0xb8,
    SupportedFeatures(SupportedFeatures) = 0xb9,
    QuestArrow(QuestArrow) = 0xba,
    Season(Season) = 0xbc,
    ClientVersionRequest(ClientVersionRequest) = 0xbd,
    #[wire(since = 2, name = "assist_version")]
    AssistVersionRequest(AssistVersionRequest) = 0xbe,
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
    #[wire(since = 2)]
    TooltipRevisionOld(TooltipRevisionOld) = 0xbf_0010_0d,
    ContextMenu(ContextMenu) = 0xbf_0014,
    CloseWindow(CloseWindow) = 0xbf_0016,
    #[wire(since = 2)]
    HelpTopic(HelpTopic) = 0xbf_0017,
    MapPatches(MapPatches) = 0xbf_0018,
    BondedStatus(BondedStatus) = 0xbf_0019_00,
    StatLocks(StatLocks) = 0xbf_0019_02,
    #[wire(since = 2)]
    StatLocksV2(StatLocksV2) = 0xbf_0019_05,
    Spellbook(Spellbook) = 0xbf_001b,
    HouseRevision(HouseRevision) = 0xbf_001d,
    #[wire(since = 2)]
    HouseCustomization(HouseCustomization) = 0xbf_0020,
    ClearWeaponAbility(ClearWeaponAbility) = 0xbf_0021,
    DamageOld(DamageOld) = 0xbf_0022,
    ToggleAbility(ToggleAbility) = 0xbf_0025,
    SpeedMode(SpeedMode) = 0xbf_0026,
    #[wire(since = 2)]
    RaceChange(RaceChange) = 0xbf_002a,
    #[wire(since = 2)]
    AnimationFrame(AnimationFrame) = 0xbf_002b,
    #[wire(since = 2)]
    ItemTimer(ItemTimer) = 0xbf_0031,
    HuedEffect(HuedEffect) = 0xc0,
    ClilocMessage(ClilocMessage) = 0xc1,
    #[wire(shared)]
    UnicodePrompt(UnicodePrompt) = 0xc2,
    #[wire(since = 2)]
    QueueRequest(QueueRequest) = 0xc3,
    #[wire(since = 2)]
    InvalidMapEnable(InvalidMapEnable) = 0xc6,
    ParticleEffect(ParticleEffect) = 0xc7,
    #[wire(shared)]
    ViewRange(ViewRange) = 0xc8,
    #[wire(since = 2, shared)]
    TripTime(TripTime) = 0xc9,
    #[wire(since = 2, shared)]
    UdpTripTime(UdpTripTime) = 0xca,
    #[wire(since = 2)]
    QueueCount(QueueCount) = 0xcb,
    ClilocAffixMessage(ClilocAffixMessage) = 0xcc,
    #[wire(shared)]
    Logout(Logout) = 0xd1,
    #[wire(since = 2)]
    MobileMovingExtended(MobileMovingExtended) = 0xd2,
    #[wire(since = 2)]
    MobileIncomingExtended(MobileIncomingExtended) = 0xd3,
    #[wire(since = 2, shared)]
    BookHeaderV2(BookHeaderV2) = 0xd4,
    Tooltip(Tooltip) = 0xd6,
    #[wire(shared)]
    EncodedCommand(EncodedCommand) = 0xd7,
    #[wire(since = 2)]
    HouseDesign(HouseDesign) = 0xd8,
    #[wire(since = 2, shared)]
    Mahjong(Mahjong) = 0xda,
    #[wire(since = 2)]
    MahjongPlayers(MahjongPlayers) = 0xda_0002,
    #[wire(since = 2)]
    MahjongTile(MahjongTile) = 0xda_0003,
    #[wire(since = 2)]
    MahjongTiles(MahjongTiles) = 0xda_0004,
    #[wire(since = 2)]
    MahjongTable(MahjongTable) = 0xda_0005,
    #[wire(since = 2)]
    MahjongOpen(MahjongOpen) = 0xda_0019,
    #[wire(since = 2)]
    MahjongClose(MahjongClose) = 0xda_001a,
    TooltipRevision(TooltipRevision) = 0xdc,
    CompressedGump(CompressedGump) = 0xdd,
    #[wire(since = 2)]
    CombatStatus(CombatStatus) = 0xde,
    Buff(Buff) = 0xdf,
    #[wire(since = 2, name = "buff")]
    RevisedBuff(Box<RevisedBuff>) = 0xdf,
    AnimationV2(AnimationV2) = 0xe2,
    #[wire(since = 2)]
    KeyExchange(KeyExchange) = 0xe3,
    #[wire(since = 2)]
    AddWaypoint(AddWaypoint) = 0xe5,
    #[wire(since = 2)]
    RemoveWaypoint(RemoveWaypoint) = 0xe6,
    #[wire(since = 2)]
    ToggleHotbar(ToggleHotbar) = 0xea,
    #[wire(since = 2)]
    PartyPositions(PartyPositions) = 0xf0_01,
    #[wire(since = 2)]
    GuildPositions(GuildPositions) = 0xf0_02,
    #[wire(since = 2)]
    AssistantHandshake(AssistantHandshake) = 0xf0_fe,
    #[wire(since = 2)]
    TimeSync(TimeSync) = 0xf2,
    WorldObject(WorldObject) = 0xf3,
    #[wire(since = 2)]
    MapDetailsV2(MapDetailsV2) = 0xf5,
    BoatMove(BoatMove) = 0xf6,
    WorldObjectList(WorldObjectList) = 0xf7,
    #[wire(since = 2, shared)]
    GlobalChat(GlobalChat) = 0xf9,
    #[wire(since = 2)]
    LoginDelay(LoginDelay) = 0xfd,
    Unknown(Unknown) = _,
}
