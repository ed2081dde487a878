//! One operation in a field that is chosen on the command line.

use std::error::Error;
use std::process::ExitCode;

use gf2n::{Field, Modulus};

const USAGE: &str = "\
usage: calculator FIELD A add|mul|div B
       calculator FIELD sqrt|solve A
       calculator backend
FIELD is a degree, or the exponents of a modulus such as 8,4,3,1,0. A and B are hexadecimal.";

fn field(text: &str) -> Result<Field, Box<dyn Error>> {
    let exponents: Result<Vec<usize>, _> = text.split(',').map(str::parse).collect();
    Ok(match exponents.map_err(|_| USAGE)?[..] {
        [degree] => Field::with_degree(degree)?,
        ref exponents => Field::new(Modulus::new(exponents)?),
    })
}

fn calculate(arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    let (field, expression) = match arguments {
        [] => return Err(USAGE.into()),
        ["backend"] => return Ok(gf2n::backend().to_string()),
        [text, expression @ ..] => (field(text)?, expression),
    };
    let read = |text| field.parse_vartime(text);
    let result = match *expression {
        [a, "add", b] => read(a)? + read(b)?,
        [a, "mul", b] => field.mul(&read(a)?, &read(b)?),
        [a, "div", b] => field.div(&read(a)?, &read(b)?).ok_or("division by zero")?,
        ["sqrt", a] => field.sqrt(&read(a)?),
        ["solve", a] => field
            .solve_quadratic(&read(a)?)
            .ok_or("x^2 + x = A has no solution")?,
        _ => return Err(USAGE.into()),
    };
    Ok(result.to_string())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match calculate(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(result) => println!("{result}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
