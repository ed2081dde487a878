//! The table's ratios as one SVG chart.

use std::error::Error;

use clap::ValueEnum;
use plotters::prelude::*;

use crate::measure::{Operation, Record};

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
];

const WIDTH: u32 = 900;
const ROW_HEIGHT: u32 = 26;
const LEGEND_HEIGHT: u32 = 30;

/// A dot for each operation of each set, on the first backend: the ratio to the peer where any
/// was timed, or else to the published figure.
pub(crate) fn draw(records: &[Record]) -> Result<String, Box<dyn Error>> {
    let backend = records.first().ok_or("nothing to draw")?.backend;
    let has_peers = records.iter().any(|record| record.peer.is_some());
    let dots: Vec<(&Record, f64)> = (records.iter())
        .filter(|record| record.backend == backend)
        .filter_map(|record| {
            let rival = match has_peers {
                true => record.peer.as_ref()?.1,
                false => record.operation.figure(record.set.published?),
            };
            Some((record, (rival / record.cost.cycles).log2()))
        })
        .collect();
    let mut names: Vec<&str> = dots
        .iter()
        .rev()
        .map(|(record, _)| record.set.name)
        .collect();
    names.dedup();
    let least = dots.iter().fold(0.0, |least, dot| dot.1.min(least)).floor();
    let most = dots.iter().fold(1.0, |most, dot| dot.1.max(most)).ceil();

    let mut svg = String::new();
    let height = ROW_HEIGHT * names.len() as u32 + LEGEND_HEIGHT + 70;
    let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    page.fill(&WHITE)?;
    let (legend, plot) = page.split_vertically(LEGEND_HEIGHT);
    let font = ("sans-serif", 16).into_font();
    let mut chart = ChartBuilder::on(&plot)
        .margin(10)
        .margin_right(30)
        .x_label_area_size(50)
        .y_label_area_size(140)
        .build_cartesian_2d(least..most, -0.5..names.len() as f64 - 0.5)?;
    let rival = if has_peers {
        "peer, in the same run"
    } else {
        "published figure"
    };
    let name = |row: &f64| {
        names
            .get(*row as usize)
            .map_or(String::new(), |&name| name.into())
    };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(font.clone())
        .x_labels((most - least) as usize + 1)
        .x_label_formatter(&|power| format!("{}×", power.exp2()))
        .x_desc(format!("times faster than the {rival} ({backend} backend)"))
        .y_labels(names.len())
        .y_label_formatter(&name)
        .draw()?;

    let mut left = 20;
    for (&operation, colour) in Operation::value_variants().iter().zip(COLOURS) {
        // Equal ratios would hide each other on one line.
        let lift = 0.24 - 0.12 * f64::from(operation as u8);
        let points = dots.iter().filter(|dot| dot.0.operation == operation);
        let circles = points.filter_map(|(record, power)| {
            let row = names.iter().position(|&name| name == record.set.name)?;
            Some(Circle::new((*power, row as f64 + lift), 5, colour.filled()))
        });
        chart.draw_series(circles)?;
        legend.draw(&Circle::new((left, 18), 5, colour.filled()))?;
        legend.draw(&Text::new(operation.title(), (left + 10, 12), font.clone()))?;
        left += 7 * operation.title().len() as i32 + 40;
    }
    page.present()?;
    drop((chart, legend, plot, page));
    Ok(svg)
}
