//! The functions and filters that templates can call. `docs/designers/templates.md` describes them.

use std::sync::Arc;

use minijinja::value::{Kwargs, Rest, from_args};
use minijinja::{Environment, State, Value};

use super::errors::{invalid_operation, wrap_error};
use crate::limits::{CHARACTERS_IN_TEXT, Limit};
use crate::measure::TextMeasurer;
use crate::resolve::SvgResolver;
use crate::{Align, Color, ErrorKind, FitOptions, Font, Frame};

type Result<T> = std::result::Result<T, minijinja::Error>;

/// The steps charged to a template for each character that it measures.
const STEPS_PER_CHARACTER: u64 = 16;

pub(super) fn register(
    environment: &mut Environment<'static>,
    resolver: &Arc<SvgResolver>,
    measurer: &Arc<TextMeasurer>,
) {
    add_function(environment, "fit", measurer, fit);
    add_function(environment, "symbol", resolver, symbol);
    add_function(environment, "text_width", measurer, text_width);

    environment.add_filter("ink", |of: &Value| color(of).map(|it| it.ink().to_string()));
    environment.add_filter("lighten", |of: &Value, share: f64| {
        color(of).map(|it| it.lighten(share).to_string())
    });
    environment.add_filter("darken", |of: &Value, share: f64| {
        color(of).map(|it| it.darken(share).to_string())
    });
    environment.add_filter(
        "mix",
        |of: &Value, other: &Value, share: f64| -> Result<_> {
            Ok(color(of)?.mix(color(other)?, share).to_string())
        },
    );
}

/// Registers a function that is passed `shared` on each call, and refuses undefined arguments.
/// It is also `_NAME`, which no field can hide.
fn add_function<T: Send + Sync + 'static>(
    environment: &mut Environment<'static>,
    name: &'static str,
    shared: &Arc<T>,
    function: fn(&T, &State, &[Value]) -> Result<Value>,
) {
    let shared = Arc::clone(shared);
    let call = move |state: &State, arguments: Rest<minijinja::value::ValueOrKwargs>| {
        let arguments = arguments.into_values();
        all_defined(&arguments)?;
        function(&shared, state, &arguments)
    };
    environment.add_function(format!("_{name}"), call.clone());
    environment.add_function(name, call);
}

/// Fails if any argument is undefined. An optional argument would otherwise treat a misspelt
/// variable as none.
fn all_defined(arguments: &[Value]) -> Result<()> {
    for argument in arguments {
        if argument.is_kwargs() {
            let values = argument.try_iter()?.map(|key| argument.get_item(&key));
            all_defined(&values.collect::<Result<Vec<_>>>()?)?;
        } else if argument.is_undefined() {
            // Only the engine's own errors can name the variable.
            i64::try_from(argument.clone())?;
        }
    }
    Ok(())
}

/// `fit(text, x, y, width, height, size, ...)`
fn fit(measurer: &TextMeasurer, state: &State, arguments: &[Value]) -> Result<Value> {
    let (text, frame, rest) = subject_and_frame(arguments)?;
    charge_for(state, &text)?;
    let (size, options): (f64, Kwargs) = from_args(rest)?;
    let mut fit = FitOptions::new(font(&options)?, positive("size", size)?);
    fit.align = match options.get::<Option<&str>>("align")? {
        Some("start") => Align::Start,
        Some("middle") | None => Align::Middle,
        Some("end") => Align::End,
        Some(other) => {
            let message = format!("`align` is `start`, `middle` or `end`, not `{other}`");
            return Err(invalid_operation(message));
        }
    };
    fit.max_lines = options.get::<Option<_>>("lines")?.unwrap_or(fit.max_lines);
    let fill = color_option(&options, "fill")?;
    let halo = color_option(&options, "halo")?;
    let halo_width = options.get::<Option<f64>>("halo_width")?.unwrap_or(1.0);
    options.assert_all_used()?;

    let mut paint = fill.map_or_else(String::new, |fill| format!(r#" fill="{fill}""#));
    let mut frame = frame;
    if let Some(halo) = halo {
        let stroke = 2.0 * positive("halo_width", halo_width)?;
        paint += &format!(
            r#" stroke="{halo}" stroke-width="{stroke}" stroke-linejoin="round" paint-order="stroke""#
        );
        frame = Frame {
            x: frame.x + halo_width,
            y: frame.y + halo_width,
            width: positive("width inside the halo", frame.width - stroke)?,
            height: positive("height inside the halo", frame.height - stroke)?,
        };
    }
    let lines = fit
        .apply(measurer, &text, frame)
        .map_err(wrap_error)?
        .to_svg();
    Ok(Value::from_safe_string(format!("<g{paint}>{lines}</g>")))
}

/// `symbol(path, x, y, width, height, color=...)`
fn symbol(resolver: &SvgResolver, _: &State, arguments: &[Value]) -> Result<Value> {
    let (path, frame, rest) = subject_and_frame(arguments)?;
    let (options,): (Kwargs,) = from_args(rest)?;
    let color = color_option(&options, "color")?;
    options.assert_all_used()?;
    let markup = crate::symbol::markup(resolver, &path, frame, color).map_err(wrap_error)?;
    Ok(Value::from_safe_string(markup))
}

/// `text_width(text, size, ...)`
fn text_width(measurer: &TextMeasurer, state: &State, arguments: &[Value]) -> Result<Value> {
    let (text, size, options): (&Value, f64, Kwargs) = from_args(arguments)?;
    let font = font(&options)?;
    options.assert_all_used()?;
    let text = text_or_empty(text);
    charge_for(state, &text)?;
    let extent = measurer.measure(&text, &font).map_err(wrap_error)?;
    Ok(Value::from(extent.width() * size))
}

/// Charges fuel for measuring a text, which is far slower than a step of the template.
fn charge_for(state: &State, text: &str) -> Result<()> {
    match text.chars().count() {
        count @ ..=CHARACTERS_IN_TEXT => state.consume_fuel(STEPS_PER_CHARACTER * count as u64),
        _ => Err(wrap_error(ErrorKind::from(Limit::CharactersInText))),
    }
}

/// Splits the arguments into the leading text or path, the frame that follows it, and the rest.
fn subject_and_frame(arguments: &[Value]) -> Result<(String, Frame, &[Value])> {
    let (first, rest) =
        (arguments.split_at_checked(5)).ok_or(minijinja::ErrorKind::MissingArgument)?;
    let (subject, x, y, width, height): (&Value, f64, f64, f64, f64) = from_args(first)?;
    let frame = Frame {
        x,
        y,
        width: positive("width", width)?,
        height: positive("height", height)?,
    };
    Ok((text_or_empty(subject), frame, rest))
}

fn text_or_empty(value: &Value) -> String {
    if value.is_none() {
        String::new()
    } else {
        value.to_string()
    }
}

fn positive(name: &str, length: f64) -> Result<f64> {
    if length > 0.0 && length.is_finite() {
        Ok(length)
    } else {
        Err(invalid_operation(format!(
            "the {name} must be above 0, not {length}"
        )))
    }
}

fn font(options: &Kwargs) -> Result<Font> {
    let mut font = options
        .get::<Option<&str>>("font")?
        .map_or(Font::SANS, Font::named);
    if options.get::<Option<bool>>("bold")? == Some(true) {
        font = font.bold();
    }
    if options.get::<Option<bool>>("italic")? == Some(true) {
        font = font.italic();
    }
    Ok(font)
}

fn color(value: &Value) -> Result<Color> {
    all_defined(std::slice::from_ref(value))?;
    value.to_string().parse().map_err(wrap_error)
}

fn color_option(options: &Kwargs, name: &str) -> Result<Option<Color>> {
    options.get::<Option<&Value>>(name)?.map(color).transpose()
}
