//! Reads a Vassal component: its settings, and the components inside it.
//!
//! A table whose key starts with a capital is a component. The key is its class, and then anything
//! after a `-` that tells it from its siblings.

use liege_reader::{ErrorCode, Node, RawValue, Section, Span, TableEntries, TableEntry};
use liege_rules::suggest::suggest;
use liege_rules::{Finding, say};
use liege_vassal::Element;
use liege_vassal::classes::{Class, ValueType};

use super::NativeReader;
use crate::native::{COMPONENT_KEYS, Extends, MODULE_KEYS, NativeComponent, PIECES, content_type};

/// The deepest nesting that a build file may have.
const MAX_DEPTH: usize = 200;

impl NativeReader<'_, '_> {
    pub fn module(&mut self, node: &Node) -> Option<NativeComponent> {
        self.reader.entries(node)?;
        if Section::of(node)?.get("class").is_some() {
            return self.component(node, None, MODULE_KEYS, 0);
        }
        let extends = self.extension(None, "GameModule", node.span);
        self.part(
            node,
            Class::named("GameModule")?.tag,
            Some(extends),
            MODULE_KEYS,
            0,
        )
    }

    /// Reads a component. `named` is the class that its key gives, and `more_keys` are read
    /// elsewhere.
    pub fn component(
        &mut self,
        node: &Node,
        named: Option<(&str, Span)>,
        more_keys: &[&str],
        depth: usize,
    ) -> Option<NativeComponent> {
        let section = Section::of(node)?;
        let tag = match (section.get("class"), named) {
            (None, Some((name, span))) => self.class(name, span)?.tag.to_owned(),
            _ => {
                let node = section.require(self.reader, "class")?;
                let tag = self.reader.string(node)?;
                self.xml_name(tag, node.span)?.to_owned()
            }
        };
        let extends = match section.get("extends") {
            None
            | Some(Node {
                raw: RawValue::Flag(false),
                ..
            }) => None,
            Some(Node {
                raw: RawValue::Flag(true),
                span,
            }) => Some(self.extension(None, &tag, *span)),
            Some(node) => {
                let name = self.text(node)?;
                Some(self.extension(Some(name), &tag, node.span))
            }
        };
        self.part(node, &tag, extends, more_keys, depth)
    }

    fn part(
        &mut self,
        node: &Node,
        tag: &str,
        extends: Option<Box<Extends>>,
        more_keys: &[&str],
        depth: usize,
    ) -> Option<NativeComponent> {
        let entries = self.reader.entries(node)?;
        // Sources that name this class in full predate its entry in the class table, and give its
        // settings as text.
        let is_untyped = tag.ends_with(".ObliqueHexGridNumbering") && entries.contains_key("class");
        let class = Class::of(tag).filter(|_| !is_untyped);
        let is_part = |key: &str, entry: &TableEntry| {
            key.starts_with(|c: char| c.is_ascii_uppercase())
                && matches!(entry.node.raw, RawValue::Table(_))
                && !class.is_some_and(|class| class.settings.contains_key(key))
        };
        let (mut element, mut parts) = (Element::new(tag), Vec::new());
        if let Some(class) = class.filter(|_| extends.is_none()) {
            let name = Class::name_of(tag);
            for (&key, setting) in &class.settings {
                if let Some(default) = setting.default.filter(|_| self.dialect.writes(&name, key)) {
                    element.set(key, default);
                }
            }
        }
        for (key, entry) in entries {
            if is_part(key, entry) {
                parts.extend(self.inner(key, entry, depth + 1));
            } else if !COMPONENT_KEYS.contains(&key.as_str()) && !more_keys.contains(&key.as_str())
            {
                let value = self.setting(class, key, entry, more_keys);
                value.into_iter().for_each(|value| element.set(key, value));
            }
        }
        let section = Section::of(node)?;
        for (key, entry) in super::entries(self.reader, section.get("raw")) {
            let value = self.setting(None, key, entry, &[]);
            value.into_iter().for_each(|value| element.set(key, value));
        }
        element.text = match section.get("traits") {
            Some(traits) => {
                section.forbid(
                    self.reader,
                    &["content"],
                    &say!("no `traits`", "que no haya `traits`"),
                );
                self.piece(traits, Some(&element))?
            }
            None => self.or_empty(section.get("content"), content_type(&element))?,
        };
        Some(NativeComponent {
            element,
            extends,
            span: node.span,
            parts,
        })
    }

    /// Reads one setting. A custom class (`None`) takes any setting, as text.
    fn setting(
        &mut self,
        class: Option<&Class>,
        key: &str,
        entry: &TableEntry,
        more_keys: &[&str],
    ) -> Option<String> {
        let Some(class) = class else {
            self.xml_name(key, entry.key)?;
            return self.value(&entry.node, ValueType::Text);
        };
        if let Some(setting) = class.settings.get(key) {
            return self.value(&entry.node, setting.value_type);
        }
        let name = Class::name_of(class.tag);
        let message = say!(
            "`{name}` has no setting `{key}`",
            "`{name}` no tiene el ajuste `{key}`"
        );
        let keys = class
            .settings
            .keys()
            .chain(COMPONENT_KEYS)
            .chain(more_keys)
            .copied();
        let classes = Class::names().filter(|name| name.eq_ignore_ascii_case(key));
        let hint = match Class::names().any(|name| name == key) {
            true => say!(
                "a component is a table in single brackets; name a second one `{key}-2`",
                "un componente es una tabla entre corchetes sencillos; llama `{key}-2` al segundo"
            ),
            false => suggest(key, keys.chain(classes.map(|name| -> &str { name }))),
        };
        self.reader
            .error(ErrorCode::UnknownKey, entry.key, message, hint);
        None
    }

    /// The component under `key`, or the pieces that it stands for.
    fn inner(&mut self, key: &str, entry: &TableEntry, depth: usize) -> Vec<NativeComponent> {
        let name = key.split('-').next().unwrap_or(key);
        let get = |key| Section::of(&entry.node)?.get(key);
        if depth >= MAX_DEPTH {
            let message = say!(
                "components nest over {MAX_DEPTH} deep",
                "los componentes se anidan a más de {MAX_DEPTH} niveles"
            );
            let hint = say!("move this one outwards", "saca este hacia fuera");
            self.reader
                .error(ErrorCode::OutOfRange, entry.key, message, hint);
            return Vec::new();
        }
        if name == PIECES && get("class").is_none() && get("source").is_none() {
            return self.pieces(&entry.node).unwrap_or_default();
        }
        let named = Some((name, entry.key));
        Vec::from_iter(match get("source") {
            Some(source) => self
                .with_source(&entry.node, source)
                .and_then(|whole| self.component(&whole, named, &[], depth)),
            None => self.component(&entry.node, named, &[], depth),
        })
    }

    /// The file that `source` names, merged with the other keys of `node`.
    fn with_source(&mut self, node: &Node, source: &Node) -> Option<Node> {
        let path = self.reader.string(source)?;
        if !self.sources.insert(path.to_owned()) {
            let message = say!(
                "`{path}` is already the source of another component",
                "`{path}` ya es la fuente de otro componente"
            );
            let hint = say!(
                "give each component a file of its own",
                "da a cada componente su propio archivo"
            );
            self.reader
                .error(ErrorCode::Conflict, source.span, message, hint);
            return None;
        }
        let (mut entries, span) = self.file(source)?;
        let mut clashes = Vec::new();
        liege_reader::merge(
            &mut entries,
            self.reader.entries(node)?.clone(),
            &mut clashes,
        );
        for clash in clashes {
            self.reader.duplicate(&clash.key, clash.second, clash.first);
        }
        Some(Node {
            span,
            raw: RawValue::Table(entries),
        })
    }

    /// The entries of the TOML file that `path` names, and the span of the whole file.
    pub fn file(&mut self, path: &Node) -> Option<(TableEntries, Span)> {
        let file = self.reader.load_named(path)?;
        Some((self.reader.toml(file)?, file.span(0..usize::MAX)))
    }

    fn class(&mut self, name: &str, span: Span) -> Option<&'static Class> {
        let class = Class::named(name);
        if class.is_none() {
            let message = say!(
                "Vassal has no component `{name}`",
                "Vassal no tiene el componente `{name}`"
            );
            let hint = match liege_rules::suggest::nearest(name, Class::names().chain([PIECES])) {
                Some(near) => say!("did you mean `{near}`?", "¿querías decir `{near}`?"),
                None => say!(
                    "for a module's own Java class, give its whole name as `class`",
                    "si es una clase Java del módulo, pon su nombre completo en `class`"
                ),
            };
            self.reader
                .error(ErrorCode::UnknownKey, span, message, hint);
        }
        class
    }

    fn extension(&self, name: Option<String>, tag: &str, span: Span) -> Box<Extends> {
        let class = Class::name_of(tag);
        let message = match &name {
            Some(name) => say!(
                "there is no `{class}` called `{name}` to extend",
                "no hay ningún `{class}` llamado `{name}` que ampliar"
            ),
            None => say!(
                "there is no `{class}` to extend",
                "no hay ningún `{class}` que ampliar"
            ),
        };
        let unmatched = Finding::error(ErrorCode::DanglingReference.rule(), message);
        Box::new(Extends {
            name,
            unmatched: self.reader.files.place(span, unmatched),
        })
    }

    fn xml_name<'n>(&mut self, name: &'n str, span: Span) -> Option<&'n str> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_.-:".contains(c) || c > '\u{b6}';
        if name.starts_with(|c: char| c.is_alphabetic() || c == '_') && name.chars().all(is_allowed)
        {
            return Some(name);
        }
        self.reader.error(
            ErrorCode::BadId,
            span,
            say!(
                "`{name}` cannot name a class or a setting",
                "`{name}` no puede ser el nombre de una clase ni de un ajuste"
            ),
            say!(
                "start with a letter, and go on with letters, digits, `_`, `-` and `.`",
                "empieza con una letra y sigue con letras, dígitos, `_`, `-` y `.`"
            ),
        );
        None
    }
}
