//! Rails as SVG paths, in their own coordinates.

use super::Job;
use crate::ballistics::Rail;
use crate::convert::tidy;
use crate::message::{Message, message};
use crate::schema::Reference;
use kurbo::{ParamCurveExtrema, Point, Rect};

const MARGIN: f64 = 4.0;

pub fn draw(job: &Job<'_>) -> Result<String, Message> {
    let all = &job.preset.rails;
    let only = job.settings.only.as_ref();
    only.map(|name| all.index_of(Reference::Rail, name))
        .transpose()
        .map_err(|problem| problem.message)?;
    let mut paths = String::new();
    let mut bounds = None::<Rect>;
    for (name, rail) in all.iter().filter(|(name, _)| only.is_none_or(|only| only == *name)) {
        let Some(first) = rail.anchors.first().map(|anchor| anchor.at.point()) else { continue };
        let start = bounds.unwrap_or(Rect::from_points(first, first)).union_pt(first);
        bounds = Some(rail.segments().fold(start, |all, curve| all.union(curve.bounding_box())));
        let name = escaped(name);
        let data = path_data(first, rail);
        paths += &format!("  <path id=\"{name}\" d=\"{data}\"/>\n");
    }
    let view =
        bounds.ok_or(message!("the effect has no rail to draw"))?.inflate(MARGIN, MARGIN).expand();
    let x = view.x0;
    let y = view.y0;
    let width = view.width();
    let height = view.height();
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" \
         width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"black\">\n{paths}</svg>\n"
    ))
}

fn path_data(first: Point, rail: &Rail) -> String {
    let at = |point: Point| format!("{},{}", tidy(point.x), tidy(point.y));
    let mut data = format!("M{}", at(first));
    for curve in rail.segments() {
        data += &if curve.p1 == curve.p0 && curve.p2 == curve.p3 {
            format!(" L{}", at(curve.p3))
        } else {
            format!(" C{} {} {}", at(curve.p1), at(curve.p2), at(curve.p3))
        };
    }
    data + if rail.closed { " Z" } else { "" }
}

/// For an attribute in double quotes. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(c)),
        ..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}
