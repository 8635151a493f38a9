//! Just enough of the structure of C++ and Java to find where the solution is defined.

use regex_lite::Regex;

pub const FUNCTION: &str = "calculateMinimumHP";

/// The words and marks of `source`, without its comments, strings and preprocessor lines.
pub fn tokens(source: &str) -> Vec<&str> {
    let skipped = [
        r"//[^\n]*",
        r"(?s:/\*.*?\*/)",
        r"(?ms:^[ \t]*#[ \t]*if[ \t]+0\b.*?^[ \t]*#[ \t]*(?:else|endif))",
        r"(?m:^[ \t]*#(?:\\\r?\n|[^\n])*)",
        r#"(?s:""".*?"""|R"\(.*?\)")"#,
        r#""(?:\\.|[^"\\\n])*""#,
        r"'(?:\\.|[^'\\\n])*'",
        r"\d[\w']*",
    ];
    let pattern = format!(r"{}|((?:[\w$]|[^\x00-\x7f])+|::|->|\S)", skipped.join("|"));
    let pattern = Regex::new(&pattern).expect("the pattern is valid");
    pattern.captures_iter(source).filter_map(|found| Some(found.get(1)?.as_str())).collect()
}

/// What a pair of braces belongs to.
#[derive(Clone, PartialEq)]
pub enum Scope<'a> {
    Class(&'a str),
    /// The name is empty if what it holds is reached without one.
    Namespace(String),
    Code,
}

/// The scopes around each place that defines the function, from the outermost in.
pub fn definitions<'a>(tokens: &[&'a str]) -> Vec<Vec<Scope<'a>>> {
    let (mut found, mut scopes, mut statement) = (Vec::new(), Vec::new(), 0);
    for (index, &token) in tokens.iter().enumerate() {
        let before = &tokens[statement..index];
        match token {
            "{" => scopes.push(scope_of(before)),
            "}" => _ = scopes.pop(),
            // A call has an operator before it, and `Solution::` leads back to a class seen before.
            FUNCTION
                if before
                    .last()
                    .is_some_and(|last| !["::", ".", "->", "=", "(", ","].contains(last)) =>
            {
                if !scopes.contains(&Scope::Code) && !found.contains(&scopes) {
                    found.push(scopes.clone());
                }
                continue;
            }
            ";" => {}
            _ => continue,
        }
        statement = index + 1;
    }
    found
}

/// `head` is the statement up to an opening brace.
fn scope_of<'a>(head: &[&'a str]) -> Scope<'a> {
    let keywords = ["class", "struct", "interface", "enum", "record", "namespace", "extern"];
    let Some(at) = head.iter().rposition(|word| keywords.contains(word)) else {
        return Scope::Code;
    };
    match head[at..] {
        ["extern"] => Scope::Namespace(String::new()),
        ["namespace", ref name @ ..] => Scope::Namespace(name.concat()),
        ["record", name, "(", ..] => Scope::Class(name),
        [_, name, ref rest @ ..] if !rest.contains(&"(") && !rest.contains(&"=") => {
            Scope::Class(name)
        }
        _ => Scope::Code,
    }
}

/// The name of the public class of a Java file, which must be the name of the file too.
pub fn public_class<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    let (mut depth, mut statement) = (0, 0);
    for (index, &token) in tokens.iter().enumerate() {
        let head = &tokens[statement..index];
        match token {
            "{" => match scope_of(head) {
                Scope::Class(name) if depth == 0 && head.contains(&"public") => return Some(name),
                _ => depth += 1,
            },
            "}" => depth -= 1,
            ";" => {}
            _ => continue,
        }
        statement = index + 1;
    }
    None
}
