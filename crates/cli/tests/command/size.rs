#[test]
fn the_tables_of_a_declaration_are_in_the_command_once() {
    let binary = std::fs::read(env!("CARGO_BIN_EXE_gamewire")).unwrap();
    let text = String::from_utf8_lossy(&binary);
    // The documentation of a field of WildStar, and of a struct of Ultima Online.
    for doc in ["A hash of the build's messages.", "Unlocks expansions in the client."] {
        assert_eq!(text.matches(doc).count(), 1, "{doc}");
    }
}
