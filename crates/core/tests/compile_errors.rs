//! A wrong declaration gets one error, which says what to write.

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "other compilers word their errors differently")]
fn each_wrong_declaration_gets_its_error() {
    trybuild::TestCases::new().compile_fail("tests/compile_errors/*.rs");
}
