use std::sync::LazyLock;

/// Opcode and name, in the order of the opcodes.
pub(crate) static NAMES: LazyLock<Vec<(u16, &str)>> = LazyLock::new(|| {
    let rows = include_str!("opcodes.tsv").lines().filter_map(|row| row.split_once('\t'));
    rows.filter_map(|(opcode, name)| Some((u16::from_str_radix(opcode, 16).ok()?, name))).collect()
});

/// The name of an opcode, whether or not its layout is known. Some 300 of the client's have none.
///
/// ```
/// assert_eq!(gamewire_nexus::opcode_name(0x0262), Some("server_entity_create"));
/// ```
pub fn opcode_name(opcode: u16) -> Option<&'static str> {
    NAMES.binary_search_by_key(&opcode, |entry| entry.0).ok().map(|index| NAMES[index].1)
}
