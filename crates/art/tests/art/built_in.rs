//! The built-in counter template and toolbar icons.

use liege_art::{COUNTER_TEMPLATE, Renderer, Size};
use minijinja::context;

use crate::{Repository, inked, texts};

#[test]
fn the_default_counter_fills_any_size() {
    let renderer = Renderer::new(Repository, &[]).unwrap();
    let counter = renderer.template(COUNTER_TEMPLATE).unwrap();
    for (width, height) in [(1, 1), (16, 16), (75, 75), (200, 40), (40, 200), (500, 700)] {
        for count in [0, 1, 3, 7] {
            let values = vec![context! { name => "attack", value => 12 }; count];
            let context = context! { width, height, values, name => "Guards", color => "#b3261e" };
            let svg = counter.render(&context).unwrap();
            assert_eq!(texts(&svg).len(), 1 + 2 * count);
            assert_eq!(
                inked(&renderer.draw(&svg).unwrap()),
                Some([0, 0, width, height])
            );
        }
    }
}

#[test]
fn every_icon_has_the_toolbars_size() {
    let renderer = Renderer::new(Repository, &[]).unwrap();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../templates/icons");
    let icons: Vec<_> = std::fs::read_dir(folder).unwrap().collect();
    assert!(!icons.is_empty());
    for icon in icons {
        let path = format!("templates/icons/{}", icon.unwrap().file_name().display());
        let png = renderer.image(&path).unwrap();
        assert_eq!(
            png.size,
            Size {
                width: 22,
                height: 22
            },
            "{path}"
        );
        assert!(inked(&png).is_some(), "{path} is blank");
    }
}
