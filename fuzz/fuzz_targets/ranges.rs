//! Ranges read back as they are written, and a valid table has exactly one row for each total.
#![no_main]

use liege_rules::Band;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let bands: Vec<Band> = text.split('|').flat_map(str::parse).collect();
    for band in &bands {
        assert_eq!(band.to_string().parse(), Ok(*band));
    }
    let Some((totals, rows)) = bands.split_first() else {
        return;
    };
    if totals.coverage_errors(rows).is_empty() {
        let ends = bands.iter().flat_map(|it| [it.low(), it.high()]).flatten();
        let near = ends.flat_map(|end| end - 1..=end + 1);
        for total in near.filter(|&total| totals.contains(total)) {
            assert_eq!(rows.iter().filter(|row| row.contains(total)).count(), 1);
        }
    }
});
