/// `; did you mean ...?` with the candidate that `given` is most likely a misspelling of, or
/// nothing if none is close. It is made to end an error message.
pub fn suggestion<'a>(given: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    // Comparing takes time by the product of the lengths, and no name is this long.
    let given: String = given.chars().take(80).collect::<String>().to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&given, candidate), candidate))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, best)| format!("; did you mean `{best}`?"))
        .unwrap_or_default()
}
