//! A [`Matrix`] in the text format of Knuth's DLX programs.

use std::io::{self, Write};

use super::Matrix;
use crate::model::Model;

impl Matrix {
    /// Writes the matrix of `model`: the primary items, a bar, the secondary items, and then an option a line.
    ///
    /// Item names keep to those programs' eight characters. `cN` is cell N, from 1, and `X=V` is the value V in a clique.
    /// A comment before each option gives its cell and value.
    ///
    /// # Errors
    /// Those of `out`, which should be buffered.
    pub fn write_dlx(model: &Model, mut out: impl Write) -> io::Result<()> {
        let matrix = Self::compile(model);
        let name = |column: usize| {
            if column < model.cell_count() {
                return format!("c{}", column + 1);
            }
            let digits = std::iter::successors(Some(column), |rest| Some(rest / 36).filter(|&rest| rest > 0));
            let number: String = digits.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
            format!("{number}={}", matrix.column(column).rows().first().map_or(0, |&row| matrix.rows()[row].value()))
        };
        let (primary, secondary): (Vec<_>, Vec<_>) =
            (0..matrix.columns().len()).partition(|&column| matrix.is_primary(column));
        let names = |columns: &[usize]| columns.iter().copied().map(name).collect::<Vec<_>>().join(" ");
        writeln!(out, "{}{}{}", names(&primary), if secondary.is_empty() { "" } else { " | " }, names(&secondary))?;
        for (row, columns) in matrix.rows().iter().zip(matrix.columns_of_rows().iter()) {
            writeln!(out, "| {} {}\n{}", model.cell_name(row.cell()).escape_debug(), row.value(), names(columns))?;
        }
        out.flush()
    }
}
