//! A picture as HTML, for the page and the file alike. `public/styles/75-pictures.css` draws it.

use super::html::element;
use crate::Plot;
use crate::picture::{Axis, Chart, Mark, Picture, letter};

/// About how much of each axis a letter covers, in percent.
const LETTER_SIZE: [f32; 2] = [5.0, 8.0];

impl Picture {
    /// All of its text is escaped.
    pub fn html(&self) -> String {
        let (class, drawing) = match &self.chart {
            _ if self.marks.is_empty() => ("waiting", String::new()),
            Chart::Scatter { across, up, points } => {
                let letters = (0..).map(|point| letter(point).to_string());
                let chart = scatter(across, up, points, &self.marks);
                (
                    "scatter",
                    chart + &key(&self.marks, letters, |_| String::new()),
                )
            }
            Chart::Progress(filled) => {
                let bar = |at: usize| format!("<u style=\"--filled:{}%\"></u>", filled[at]);
                ("progress", key(&self.marks, blanks(), bar))
            }
            Chart::Stack(counts) => {
                let bar = stack(counts, &self.marks);
                (
                    "stack",
                    bar + &key(&self.marks, blanks(), |_| String::new()),
                )
            }
        };
        let title = element("h3", "", &self.title);
        let caption = element("p", "", &self.caption);
        format!("<div class=\"picture picture-{class}\">{title}{caption}{drawing}</div>")
    }
}

fn blanks() -> impl Iterator<Item = String> {
    std::iter::repeat(String::new())
}

/// The marks in words. The drawing is for the eye alone.
fn key(
    marks: &[Mark],
    symbols: impl Iterator<Item = String>,
    after: impl Fn(usize) -> String,
) -> String {
    let items = marks.iter().zip(symbols).enumerate();
    let items = items.map(|(at, (mark, symbol))| {
        let (name, text) = (
            element("b", "", &mark.name),
            element("span", "", &mark.text),
        );
        let (class, after) = (mark.tone.class(), after(at));
        format!("<li class=\"{class}\"><i>{symbol}</i>{name} {text}{after}</li>")
    });
    format!("<ul>{}</ul>", items.collect::<String>())
}

fn scatter(across: &Axis, up: &Axis, points: &[[Plot; 2]], marks: &[Mark]) -> String {
    let axis = |class, axis: &Axis| {
        let ticks = axis.ticks().map(|tick| element("span", "", &tick)).concat();
        let name = element("b", &format!("{class}-name"), &axis.name);
        format!("{name}<div class=\"{class}-ticks\">{ticks}</div>")
    };
    let placed = |tag: &str, at: usize, text: &str| {
        let ([x, y], class) = (points[at], marks[at].tone.class());
        let across = format!("--x:{}%;--left:{}%;--right:{}%", x.value, x.low, x.high);
        let up = format!("--y:{}%;--bottom:{}%;--top:{}%", y.value, y.low, y.high);
        format!("<{tag} class=\"{class}\" style=\"{across};{up}\">{text}</{tag}>")
    };
    let intervals = (0..points.len()).map(|at| placed("u", at, ""));
    let letters = clusters(points).into_iter();
    let letters = letters.map(|(first, letters)| placed("i", first, &letters));
    let field: String = intervals.chain(letters).collect();
    let axes = axis("up", up) + &axis("across", across);
    format!(
        "<div class=\"chart\" aria-hidden=\"true\">{axes}<div class=\"area\">{field}</div></div>"
    )
}

fn stack(counts: &[usize], marks: &[Mark]) -> String {
    let parts = counts.iter().zip(marks).map(|(count, mark)| {
        format!(
            "<i class=\"{}\" style=\"flex-grow:{count}\"></i>",
            mark.tone.class()
        )
    });
    format!("<div class=\"parts\">{}</div>", parts.collect::<String>())
}

/// Points so near that their letters would cover each other, given as the first and all the letters.
fn clusters(points: &[[Plot; 2]]) -> Vec<(usize, String)> {
    let mut clusters = Vec::<(usize, String)>::new();
    for (index, point) in points.iter().enumerate() {
        let is_near = |first: usize| {
            (0..2).all(|axis| {
                (points[first][axis].value - point[axis].value).abs() < LETTER_SIZE[axis]
            })
        };
        match clusters.iter_mut().find(|(first, _)| is_near(*first)) {
            Some((_, letters)) => letters.push(letter(index)),
            None => clusters.push((index, letter(index).into())),
        }
    }
    clusters
}
