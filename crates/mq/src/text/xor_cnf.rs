//! DIMACS CNF with XOR clauses.
//!
//! Each product that occurs gets a variable of its own and three clauses that define it. An
//! equation is then one XOR clause, which says that an odd number of its literals are true.

use alloc::vec::Vec;
use std::io::{self, Write};

use super::{Output, is_zero};
use crate::{Monomial, System, bits};

pub(super) fn write(system: &System, out: &mut Output<'_>) -> io::Result<()> {
    let (shape, equations) = (system.shape(), system.to_equations());
    let nonzero = || {
        (0..shape.equations())
            .map(|e| equations.row(e))
            .filter(|row| !is_zero(row))
    };
    let occurs = |monomial| system.cell(monomial).iter().any(|&byte| byte != 0);

    let mut count = shape.variables() as u32;
    let number = |monomial| match monomial {
        Monomial::Variable(i) => i as u32 + 1,
        Monomial::Product(..) if occurs(monomial) => {
            count += 1;
            count
        }
        _ => 0,
    };
    let numbers: Vec<u32> = shape.monomials_by_rows().map(number).collect();
    let clauses = 3 * (count as usize - shape.variables()) + nonzero().count();
    writeln!(out, "p cnf {count} {clauses}")?;

    for (monomial, &product) in shape.monomials_by_rows().zip(&numbers) {
        if let (Monomial::Product(i, j), 1..) = (monomial, product) {
            let (x, y) = (i + 1, j + 1);
            writeln!(
                out,
                "-{product} {x} 0\n-{product} {y} 0\n{product} -{x} -{y} 0"
            )?;
        }
    }
    for equation in nonzero() {
        let mut terms = bits::ones_vartime(equation, 1..shape.monomials()).peekable();
        // The equation 1 = 0 has no terms, and becomes the empty clause.
        if terms.peek().is_some() {
            write!(out, "x{}", if bits::get(equation, 0) { "" } else { "-" })?;
        }
        terms.try_for_each(|index| write!(out, "{} ", numbers[index]))?;
        writeln!(out, "0")?;
    }
    Ok(())
}
