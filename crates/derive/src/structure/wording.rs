//! A declaration's expressions in the notation of the command's filters, for readers who know no Rust.

use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{BinOp, Expr, ExprLit, ExprMethodCall, Lit, Pat, Path, Token, UnOp};

use crate::syntax::spelling;

#[derive(Default)]
pub(super) struct Wording {
    /// The constants that each `{}` stands for. Their values are not known to a macro.
    pub(super) versions: Vec<Path>,
}

impl Wording {
    /// `None` for what only running the code could tell.
    pub(super) fn of(&mut self, expression: &Expr) -> Option<String> {
        Some(match expression {
            Expr::Binary(binary) => {
                let (left, right) = (self.of(&binary.left)?, self.of(&binary.right)?);
                match binary.op {
                    BinOp::And(_) => format!("{left} and {right}"),
                    BinOp::Or(_) => format!("{left} or {right}"),
                    BinOp::BitOr(_) => format!("{left}|{right}"),
                    other => format!("{left} {} {right}", spelling(other)),
                }
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => match self.of(&unary.expr)? {
                inner if inner.contains(' ') => format!("not ({inner})"),
                inner => format!("not {inner}"),
            },
            Expr::Paren(inner) => format!("({})", self.of(&inner.expr)?),
            Expr::Group(inner) => self.of(&inner.expr)?,
            Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => {
                number.to_string().strip_suffix(number.suffix())?.replace('_', "")
            }
            Expr::Path(path) => name(&path.path)?,
            Expr::Call(call) if spelling(&call.func) == "Some" => self.of(call.args.first()?)?,
            Expr::MethodCall(call) => self.of_call(call)?,
            Expr::Macro(call) if call.mac.path.is_ident("matches") => {
                let (value, Pat::Or(choices)) = call.mac.parse_body_with(parse_matches).ok()?
                else {
                    return None;
                };
                let name_of = |case: &Pat| match case {
                    Pat::Path(path) => name(&path.path),
                    _ => None,
                };
                let names: Vec<String> =
                    choices.cases.iter().map(name_of).collect::<Option<_>>()?;
                format!("{} in {{{}}}", self.of(&value)?, names.join(", "))
            }
            _ => return None,
        })
    }

    fn of_call(&mut self, call: &ExprMethodCall) -> Option<String> {
        let receiver = self.of(&call.receiver)?;
        Some(match (call.method.to_string().as_str(), call.args.first()) {
            ("is_some", None) => receiver,
            ("is_to_server", None) => "direction == c2s".to_owned(),
            ("since", Some(Expr::Path(version))) if is_outer_constant(&version.path) => {
                self.versions.push(version.path.clone());
                "client_version >= {}".to_owned()
            }
            ("contains", Some(flags @ Expr::Path(_))) | ("intersects", Some(flags)) => {
                format!("{receiver} & {}", self.of(flags)?)
            }
            ("saturating_sub", Some(less)) => format!("{receiver} - {}", self.of(less)?),
            ("div_ceil", Some(divisor)) => format!("ceil({receiver} / {})", self.of(divisor)?),
            _ => return None,
        })
    }
}

/// The name of a field, or of a type's named value. A free constant has none in records.
fn name(path: &Path) -> Option<String> {
    let last = path.segments.last()?.ident.unraw().to_string();
    (is_constant(path) == (path.segments.len() > 1)).then(|| last.to_lowercase())
}

fn is_constant(path: &Path) -> bool {
    path.segments.last().is_some_and(|last| !last.ident.to_string().contains(char::is_lowercase))
}

/// Whether it can be named from outside the struct's own code.
fn is_outer_constant(path: &Path) -> bool {
    is_constant(path) && path.segments.iter().all(|segment| segment.ident != "Self")
}

fn parse_matches(input: ParseStream<'_>) -> syn::Result<(Expr, Pat)> {
    let (value, _): (Expr, Token![,]) = (input.parse()?, input.parse()?);
    Ok((value, Pat::parse_multi(input)?))
}

/// The `end mark` of `form::EndMark::<16>(..)`.
pub(super) fn form_name(form: &Expr) -> String {
    let path = match form {
        Expr::Call(call) => return form_name(&call.func),
        Expr::Path(path) => Some(&path.path),
        Expr::Struct(value) => Some(&value.path),
        _ => None,
    };
    let mut segments = path.into_iter().flat_map(|path| &path.segments);
    let ty = segments.find(|segment| segment.ident.to_string().starts_with(char::is_uppercase));
    ty.map_or("its own".to_owned(), |ty| crate::syntax::record_name(&ty.ident).replace('_', " "))
}
